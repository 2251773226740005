import type { Indicator, IndicatorType } from '#shared/indicators/indicator.ts';
import { words } from '#shared/indicators/words.ts';
import { domainKey, exactRange, type HostRange, ipKey } from './host-keys.ts';

// Beside its text, a record is found by pairs of a type and a key. Keys are laid out so that a domain
// with its subdomains, or a URL with the pages under it, is the keys that start alike.

type Facet = 'group' | 'sector' | 'country' | 'tag' | 'file' | 'address' | 'site' | 'listed';
type TelegramFacet = 'tg-user' | 'tg-user-name' | 'tg-channel' | 'tg-title' | 'tg-name';
export type IndexType = Exclude<IndicatorType, 'tor' | 'i2p' | 'torurl' | 'i2purl'> | Facet | TelegramFacet;
export type IndexEntry = [type: IndexType, key: string];

const MAX_KEY_LENGTH = 255;

/** As the index holds it. */
export const storedKey = (key: string): string => key.slice(0, MAX_KEY_LENGTH).toWellFormed();

export const keyIs = (key: string): HostRange => exactRange(storedKey(key));
export const keyStarts = (start: string): HostRange => ({ from: storedKey(start), to: `${storedKey(start)}\uffff` });

/** Sources spell a group as "inc ransom" or "incransom". */
export const groupKey = (group: string): string => words(group).join('').slice(0, MAX_KEY_LENGTH);
export const nameKey = (name: string): string => words(name).join(' ');

/** The same page is linked with either scheme, and with or without `www` or a final slash. */
export function urlKey(address: string): string {
  const url = URL.parse(address);
  if (!url) return address;
  const host = url.host.replace(/^www\./, '');
  return `${host}${url.pathname}${url.search}`.replace(/\/$/, '').concat(url.search ? '' : '/');
}

function emailKey(email: string): string {
  const at = email.lastIndexOf('@');
  return `${domainKey(email.slice(at + 1))}@${email.slice(0, at)}`;
}

export function entryOf({ type, value }: Indicator): IndexEntry {
  if (type === 'domain' || type === 'tor' || type === 'i2p') return ['domain', domainKey(value)];
  if (type === 'url' || type === 'torurl' || type === 'i2purl') return ['url', urlKey(value)];
  if (type === 'email') return [type, emailKey(value)];
  return [type, type === 'ip' ? (ipKey(value) ?? value) : value];
}

export const domainEntries = (domains: string[] = []): IndexEntry[] =>
  domains.map((domain) => ['domain', domainKey(domain)]);

/** No entry for a field that is absent. */
export const entryIf = (type: IndexType, key: string | undefined | false): IndexEntry[] => (key ? [[type, key]] : []);
