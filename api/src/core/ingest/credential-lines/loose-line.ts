import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { readHost } from '#shared/indicators/address.ts';
import { isDistinctive } from '#shared/indicators/secrets.ts';
import type { Credential } from '../../intel/credential.ts';
import { type ComboLine, EMAIL, isOnSite, maskedLine, readCredential } from './combo-line.ts';
import { credentialInText, siteOf } from './found.ts';
import { readOrigin } from './origin.ts';

const LONGEST_LINE = 512;
const MARKER = /^(?:\d{1,6}[.)] |\[[^\]]{1,12}\]|[^\p{L}\p{N}_+•"]){0,20}/u;
const SPACED_PAIR = new RegExp(
  String.raw`(?<![\p{L}\p{N}_.•-])(${EMAIL})(?: {1,3}[:;|/-] {0,3}|[:;|] {1,3}|-{4}|[,\t ])(\S+)$`,
  'u',
);
const NAMED_PAIR = /^[\p{L}\p{N}_][\p{L}\p{N}_.@\\-]{2,39}[:|](?![x*!]:\d)[^\s/]\S{2,}(?: \S+){0,3}$/u;
const LABEL =
  /^(harga|price|note|catatan|total|size|stok|stock|format|date|tanggal|contact|kontak|status|type|name|nama|source|sumber|country|negara|version|md5|sha\d*|hash|cve|cvss|cpe|tox|session|jabber|telegram|discord|btc|xmr|eth|https?|mailto|e-?mail|user(name)?|login|pass(word)?|pwd|sandi|url|host|port|phone|telp|nik|npwp|[\d.-]{1,5}|[\da-f]{4})$/i;

/** Forms that prose also has: fields set apart by spaces or a comma, and a bare `name:password`. */
export function readLoose(line: string): ComboLine | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const marker = MARKER.exec(line)?.[0] ?? '';
  const text = line
    .slice(marker.length)
    .trimEnd()
    .replace(/^"([^"]+)","(.+)"$/, '$1,$2');
  const found = (credential: Credential, start: number, certainty: ComboLine['certainty']): ComboLine => ({
    credentials: [credential],
    masked: line.slice(0, marker.length + start) + maskedLine(credential),
    certainty,
  });
  const reading = /[:;|\t]/.test(text) ? readCredential(text) : undefined;
  if (
    reading?.url &&
    isOnSite(reading) &&
    !LABEL.test(reading.login) &&
    (reading.isEmail || !reading.password.includes(' '))
  )
    return found(reading, 0, isDistinctive(reading.password) ? 'sure' : 'possible');

  // In a list, even a line that cannot be read with certainty must not stay in the clear.
  const origin = readOrigin(text);
  if (origin && /^[^\s:|]*(?::\d+\/[^\s:|]*)?[:|][^:|/]+[:|][^\s•]/.test(text.slice(origin.length))) {
    const masked = `${marker}${siteOf(origin)} ${PASSWORD_MASK}:${PASSWORD_MASK}`;
    return { credentials: reading?.url ? [reading] : [], masked, certainty: 'possible' };
  }

  const pair = text.includes('@') ? SPACED_PAIR.exec(text) : null;
  const [, email = '', password = ''] = pair ?? [];
  const spaced =
    pair && !/^[+(]?[\d()-]{9,}$|@.+\.|:\/\/|,.*,|^[•<&]|^@\w+$|\.[a-z]+\/./.test(password)
      ? credentialInText(email, password)
      : undefined;
  if (pair && spaced && (isDistinctive(password) || (pair.index === 0 && /[:|\t]/.test(text))))
    return found(spaced, pair.index, isDistinctive(password) ? 'sure' : 'possible');
  if (reading?.isEmail && !reading.url && !/@.+\./.test(reading.password)) return found(reading, 0, 'possible');

  if (!reading || reading.url || !NAMED_PAIR.test(text) || LABEL.test(reading.login) || readHost(reading.login))
    return undefined;
  const isLikely = isDistinctive(reading.password) && !/ |[;,{]$|^\d+\.\d|^:/.test(reading.password);
  return isLikely || !/^\p{Lu}\p{L}+$/u.test(reading.login)
    ? found(reading, 0, isLikely ? 'likely' : 'possible')
    : undefined;
}
