import ipaddr from 'ipaddr.js';
import { digest } from '#platform/crypto/tokens.ts';
import { tidy } from '#platform/files/tidy.ts';
import type { ThreatType } from '#shared/catalog/threats.ts';
import { refang } from '#shared/indicators/defang.ts';
import { hasKnownSuffix, normaliseDomain } from '#shared/indicators/domain.ts';
import { safeFeedUrl } from '#shared/indicators/feed-url.ts';
import { urlKey } from '../intel/index-keys.ts';
import { isSharedHost } from './shared-hosts.ts';

export interface ThreatIndicator {
  type: ThreatType;
  value: string;
}

function readAddress(text: string): string | undefined {
  const [, host = text.replace(/\/(32|128)$/, ''), port] = /^([\d.]+|\[[^\]]+\]):(\d{1,5})$/.exec(text) ?? [];
  const bare = host.replace(/^\[|\]$/g, '');
  if (!(ipaddr.IPv4.isValidFourPartDecimal(bare) || ipaddr.IPv6.isValid(bare)) || Number(port) > 65535)
    return undefined;
  const address = ipaddr.process(bare).toString();
  if (!port) return address;
  return `${address.includes(':') ? `[${address}]` : address}:${Number(port)}`;
}

function readEmail(text: string): string | undefined {
  const [, name, host = ''] = /^([^\s@:/]{1,64})@(\S+)$/.exec(text) ?? [];
  const domain = normaliseDomain(host);
  return name && domain && `${name.toLowerCase()}@${domain}`;
}

const readers: Record<ThreatType, (text: string) => string | undefined> = {
  url: (text) => safeFeedUrl(/^\w+:\/\//.test(text) ? text : `http://${text}`),
  // ThreatFox writes a label that varies as `!z!`.
  domain: (text) => normaliseDomain(text.replace(/^(\*|!\w{1,9}!)\./, '')),
  ip: readAddress,
  hash: (text) =>
    /^[\da-f]+$/i.test(text) && [32, 40, 56, 64, 96, 128].includes(text.length) ? text.toLowerCase() : undefined,
  email: readEmail,
  filename: (text) => tidy(text, 300) || undefined,
};

/** In its one spelling, and masked. Undefined when the text is not of this type. */
export function readIndicator(type: ThreatType, text: string): ThreatIndicator | undefined {
  const value = readers[type](type === 'filename' ? text : refang(text.trim()));
  return value ? { type, value } : undefined;
}

/** A name or an address, without brackets or a port. */
export function hostOf({ type, value }: ThreatIndicator): string | undefined {
  if (type === 'domain') return value;
  if (type === 'url') return URL.parse(value)?.hostname.replace(/^\[|[\].]$/g, '');
  return type === 'ip' ? value.replace(/^([\d.]+):\d+$|^\[(.+)\]:\d+$/, '$1$2') : undefined;
}

/** What someone typed. `win.vidar` is no domain, and `arm/elf` is no link. */
export function guessIndicator(typed: string): ThreatIndicator | undefined {
  const plain = readIndicator('hash', typed) ?? readIndicator('ip', typed) ?? readIndicator('email', typed);
  if (plain) return plain;
  const named = readIndicator('domain', typed) ?? readIndicator('url', typed);
  const host = (named && hostOf(named)) ?? '';
  const isReal = typed.includes('://') || hasKnownSuffix(host) || (readAddress(host) && refang(typed).includes(host));
  return isReal ? named : undefined;
}

/** A domain, an address, or a site's front page. A shared host is never accused as a whole. */
export function isWholeHost(indicator: ThreatIndicator): boolean {
  const host = hostOf(indicator);
  if (!host || isSharedHost(host)) return false;
  return indicator.type !== 'url' || /^[^/]+\/$/.test(urlKey(indicator.value));
}

/** The label that finds this very link, hash, email address or file name. */
export function identityLabel({ type, value }: ThreatIndicator): string {
  if (type !== 'url') return `is:${digest(value.toLowerCase())}`;
  // On a shared host's front page, only the fragment tells one user's content from another's.
  const url = URL.parse(value);
  const fragment = url?.pathname === '/' && isSharedHost(url.hostname) ? url.hash : '';
  return `is:${digest(urlKey(value) + fragment)}`;
}
