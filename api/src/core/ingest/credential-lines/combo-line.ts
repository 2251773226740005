import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { readHost } from '#shared/indicators/address.ts';
import { NOT_A_PASSWORD } from '#shared/indicators/mask.ts';
import { type Edit, edited, isDistinctive, likelyPassword, secretPart } from '#shared/indicators/secrets.ts';
import type { Credential } from '../../intel/credential.ts';
import { credentialOf, isUserName, maskedLogin, siteOf } from './found.ts';
import { MAX_LINE_LENGTH, parseLine } from './parse-line.ts';

/** A `possible` line counts only among others; a `likely` one also among enough of its own kind. */
export interface ComboLine {
  credentials: Credential[];
  masked: string;
  certainty: 'sure' | 'likely' | 'possible';
}

const EMAIL = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_.%+'-]{0,63}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}`;
const SITE = String.raw`[a-z]{2,10}://|[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}[/:|;]`;
const START = new RegExp(
  String.raw`(?<![\p{L}\p{N}_@•]|[\w/][./-])(?:(?<email>${EMAIL})"?[:;|](?=\S)(?!${NOT_A_PASSWORD})|(?:${SITE})(?=[^\s:;|]{0,2048}[:;|]))`,
  'giu',
);
const MARKER = /^(?:\d{1,6}[.)] |\[[^\]]{1,12}\]|[^\p{L}\p{N}_+•"]){0,20}/u;
const SPACED_PAIR = new RegExp(String.raw`(?<![\p{L}\p{N}_.•-])(${EMAIL})(?: {0,3}[:;|,/\t-] {0,3}| )(\S+)$`, 'u');
const NAMED_PAIR = /^[\p{L}\p{N}_][\p{L}\p{N}_.@\\-]{2,39}[:|][^\s/]\S{2,}(?: \S+){0,3}$/u;
const LABEL =
  /^(harga|price|note|catatan|total|size|stok|stock|format|date|tanggal|contact|kontak|status|type|name|nama|source|sumber|country|negara|version|md5|sha\d*|hash|cve|cvss|cpe|tox|session|jabber|telegram|discord|btc|xmr|eth|https?|mailto|e-?mail|user(name)?|login|pass(word)?|pwd|sandi|url|host|port|phone|telp|nik|npwp|[\d.-]{1,5}|[\da-f]{4})$/i;

function masked(credential: Credential): string {
  const site = siteOf(credential);
  const login = credential.isEmail ? maskedLogin(credential.login) : PASSWORD_MASK;
  return `${site ? `${site} ` : ''}${login}:${PASSWORD_MASK}`;
}

function read(text: string): Credential | undefined {
  const reading = parseLine(text);
  if (typeof reading !== 'object' || reading.password.startsWith('•')) return undefined;
  return reading.isEmail || isUserName(reading.login) ? reading : undefined;
}

/** Links hold colons too: in a port, a time, a wiki's page names, another link or `user:password@host:port`. */
function isOnSite({ url, webHost, login, isEmail, password }: Credential): boolean {
  if (!url || (webHost && /^\d{2,5}(\/|$)/.test(password) && !readHost(webHost))) return false;
  if (isEmail) return true;
  const isLink = /^(\d{1,4}|.|https?)$/.test(login) || /^\/\/|^.{1,2}$|^\w{1,3}\/\w{1,3}:/.test(password);
  return !isLink && (isDistinctive(password) || !/[?#]|\/wiki\//.test(url));
}

/** Where each credential starts. The rest of a word that starts one is not searched for another. */
function startsIn(line: string): number[] {
  const starts: number[] = [];
  START.lastIndex = 0;
  for (let match = START.exec(line); match; match = START.exec(line)) {
    const word = /^\S*/.exec(line.slice(match.index, match.index + 512))?.[0] ?? '';
    const onSite = match.groups?.email ? undefined : read(word);
    if (!match.groups?.email && !(onSite && isOnSite(onSite))) continue;
    starts.push(match.index);
    const another = /[,;](?=[\w.+-]{1,64}@[\w.-]{4,99}:)/.exec(word.slice(match[0].length));
    START.lastIndex = match.index + (another && !onSite ? match[0].length + another.index : word.length);
  }
  return starts;
}

function readTight(line: string): ComboLine | undefined {
  const starts = startsIn(line);
  const credentials: Credential[] = [];
  const edits: Edit[] = [];
  for (const [index, at] of starts.entries()) {
    const next = starts[index + 1];
    const whole = next ? line.slice(at, next).replace(/(?:[,;]| \|| \d{1,4}[.)])? ?$/, '') : line.slice(at);
    const head = /^\S*/.exec(whole)?.[0] ?? '';
    const part = head + secretPart(whole.slice(head.length));
    const isQuoted = /^[^"]{1,320}"[:;|]"/.test(part) && line[at - 1] === '"';
    const credential = read(isQuoted ? `"${part}` : part.slice(0, MAX_LINE_LENGTH));
    if (!credential) continue;
    // A site that stands apart, as in `https://example.com/login name@example.com:password`.
    const before = credential.url
      ? ''
      : (/\S+:\/\/\S+ (?:[|:] )?$/.exec(
          line.slice(Math.max(edits.at(-1)?.end ?? 0, at - 200), at).replace(/^.*\s(?=\S{2,10}:\/\/)/, ''),
        )?.[0] ?? '');
    const withSite = before ? read(before + part) : undefined;
    const chosen = withSite?.login === credential.login ? withSite : credential;
    chosen.password = likelyPassword(chosen.password);
    credentials.push(chosen);
    edits.push({ start: chosen === credential ? at : at - before.length, end: at + part.length, text: masked(chosen) });
  }
  return edits.length > 0 ? { credentials, masked: edited(line, edits), certainty: 'sure' } : undefined;
}

/** Forms that prose also has: fields set apart by spaces or a comma, and a bare `name:password`. */
function readLoose(line: string): ComboLine | undefined {
  const marker = MARKER.exec(line)?.[0] ?? '';
  const text = line.slice(marker.length).trimEnd();
  const found = (credential: Credential, start: number, certainty: ComboLine['certainty']): ComboLine => ({
    credentials: [credential],
    masked: line.slice(0, marker.length + start) + masked(credential),
    certainty,
  });
  const reading = /[:;|\t]/.test(text) ? read(text) : undefined;
  if (
    reading?.url &&
    isOnSite(reading) &&
    !LABEL.test(reading.login) &&
    (reading.isEmail || !reading.password.includes(' '))
  )
    return found(reading, 0, isDistinctive(reading.password) ? 'sure' : 'possible');

  const pair = text.includes('@') ? SPACED_PAIR.exec(text) : null;
  const [, email = '', password = ''] = pair ?? [];
  const spaced =
    pair && !/^[+(]?[\d()-]{9,}$|@.+\.|:\/\/|,.*,|^[•<&]/.test(password) ? credentialOf(email, password) : undefined;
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

export function readComboLine(line: string): ComboLine | undefined {
  return readTight(line) ?? (line.length < 512 ? readLoose(line) : undefined);
}
