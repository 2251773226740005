import { readHost, readLink } from './address.ts';
import { refang } from './defang.ts';
import { domainOfEmail, normaliseEmail } from './email.ts';
import type { Indicator, IndicatorType } from './indicator.ts';
import { isProfileType, profileAt, profileNamed } from './profile.ts';

const MAX_LENGTH = 4096;
const HASH = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i;

/** Without the spaces, quotes and invisible characters that come along with a paste. */
function tidied(typed: string): string {
  if (typed.length > MAX_LENGTH) return '';
  const text = refang(typed.replace(/\p{Cf}/gu, '')).trim();
  return text.replace(/^["'<“](.*)["'>”]$/, '$1').replace(/^mailto:/i, '');
}

/** All that the text can be read as, the likeliest first. */
function readings(text: string): (Indicator | undefined)[] {
  const [, year, number] = /^CVE[-_ ‐‑–]?(\d{4})[-_ ‐‑–](\d{4,7})$/i.exec(text) ?? [];
  if (year) return [{ type: 'cve', value: `CVE-${year}-${number}` }];
  if (/\s/.test(text)) return [];
  if (HASH.test(text)) return [{ type: 'hash', value: text.toLowerCase() }];

  const email = normaliseEmail(text);
  const mailHost = email && readHost(domainOfEmail(email));
  if (mailHost) return [{ type: 'email', value: email }, mailHost];

  const handle = /^(?:@|tg:\/\/resolve\?domain=)(\w+)(?:&.*)?$/i.exec(text)?.[1];
  if (handle) return [profileNamed('telegram', handle)];

  const host = readHost(text.replace(/^(\*?\.|@)/, ''));
  const found = readLink(text);
  if (host || !found) return [host, found?.link];
  return /[/?#]/.test(text) ? [profileAt(found.url), found.link, found.host] : [found.host, found.link];
}

/** Reads what someone typed as an indicator of this type. Undefined when it is not one. */
export function parseIndicator(type: IndicatorType, typed: string): string | undefined {
  const text = tidied(typed);
  const found = readings(text).find((reading) => reading?.type === type);
  return (found ?? (isProfileType(type) ? profileNamed(type, text) : undefined))?.value;
}

/** The indicator that the whole text is, if it is one. */
export function detectIndicator(typed: string): Indicator | undefined {
  return readings(tidied(typed)).find(Boolean);
}
