import { isCookieLine } from '#shared/indicators/cookies.ts';
import { hasKnownSuffix } from '#shared/indicators/domain.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';
import type { Credential } from '../../intel/credential.ts';
import { readHeader } from './header.ts';
import { type Origin, readOrigin } from './origin.ts';
import { secretKindOf } from './secret-kind.ts';

export const MAX_LINE_LENGTH = 4096;

type Fault =
  | 'too_long'
  | 'control_characters'
  | 'banner'
  | 'not_a_login'
  | 'no_separator'
  | 'no_login'
  | 'bad_login'
  | 'no_password'
  | 'email_not_first'
  | 'other_columns'
  | 'port_or_login';
type Reading = Credential | Fault;

const SEPARATOR = /[:;|\t]/;
const USER_NAME = /^[\p{L}\p{N}_+][\p{L}\p{N}\p{M}._+\\-]{0,253}$/u;
/** A site says that the line is a credential, so its login may be almost anything that is not more URL. */
const LOGIN_ON_A_SITE = /^(?!.*@.*\.)[^/?&="<>]{1,254}$/;
const PORT = /^([:;|\t])(\d{1,5})(?=[/?#:;|\s])/;
const USUAL_PORT = /^:(\d{1,4}|\d+(00|80|443|888))$/;
const TRAILING_URL = /[:;|\s]((?:https?|android):\/\/\S+)$/i;
const QUOTED_FIELDS = /^"(?:[^"]|"")*"(?:[:;|\t,]"(?:[^"]|"")*")*$/;
const QUOTED_PASSWORD = /^"((?:[^"]|"")*)"$/;

const unescaped = (field: string): string => field.replaceAll('""', '"');

/** A spreadsheet quotes a cell that holds its separator or a quote, and only such a cell. */
function withoutCellQuotes(password: string, separator: string): string {
  const inner = separator === ';' || separator === '\t' ? QUOTED_PASSWORD.exec(password)?.[1] : undefined;
  return inner?.includes(separator) || inner?.includes('"') ? unescaped(inner) : password;
}

/** A login holds no separator, so the first one ends it and all the rest is the password. */
function readPair(text: string, isOnSite: boolean): Reading {
  const end = text.search(SEPARATOR);
  if (end < 0) return isOnSite || normaliseEmail(text) ? 'no_password' : 'no_separator';
  const [typed, rest] = [text.slice(0, end).trim(), text.slice(end + 1)];
  if (typed === '') return 'no_login';

  const email = normaliseEmail(typed);
  if (!email && !isOnSite && !typed.includes('@') && /\s/.test(text.slice(0, end) + rest.charAt(0))) return 'banner';
  if (!email && !(isOnSite ? LOGIN_ON_A_SITE : USER_NAME).test(typed)) return 'bad_login';
  const password = withoutCellQuotes(rest.trim(), text.charAt(end));
  if (password === '') return 'no_password';
  return { login: email ?? typed, isEmail: email !== undefined, password, secretKind: secretKindOf(password) };
}

function startsWithAddress(text: string): boolean {
  const email = normaliseEmail(text.split(SEPARATOR, 1)[0] ?? '');
  return email !== undefined && hasKnownSuffix(domainOfEmail(email));
}

/** Finds where the URL ends, given that it runs at least to `start`. */
function readAfterUrl(line: string, start: number, { webHost, appPackage }: Origin): Reading {
  let fault: Fault = 'no_login';
  for (const { index, 0: mark } of line.slice(start).matchAll(/ +[:;|\t]?|[:;|\t]/g)) {
    const [url, rest] = [line.slice(0, start + index), line.slice(start + index + mark.length)];
    const pair = readPair(rest, true);
    if (typeof pair !== 'string') return { ...pair, url, webHost, appPackage };
    // Separators occur in a URL's parameters and query; anywhere else this was the end of it.
    fault = pair;
    if (index === 0 || pair !== 'bad_login' || !/[;?#]/.test(url + mark)) break;
  }
  return fault;
}

/** Digits after the host are a port, unless only one field follows them: then they are the login. */
function readWithOrigin(line: string, origin: Origin): Reading {
  const [port = '', separator = '', digits] = PORT.exec(line.slice(origin.length)) ?? [];
  const portEnd = origin.length + port.length;
  const isField = line.charAt(portEnd) === separator;
  const isPort = Number(digits) <= 65535 && (isField ? line.includes(separator, portEnd + 1) : separator === ':');
  if (!isPort) return readAfterUrl(line, origin.length, origin);

  const reading = readAfterUrl(line, portEnd, origin);
  if (!isField || typeof reading === 'string') return reading;
  // Only an address settles that `host|587|…` has a port. A bare `:10236:` is as likely a staff number.
  if (reading.isEmail) return { ...reading, url: `${line.slice(0, origin.length)}:${digits}` };
  if (separator !== ':') return readAfterUrl(line, origin.length, origin);
  return USUAL_PORT.test(port) ? reading : 'port_or_login';
}

function readWithoutOrigin(line: string): Reading {
  const [ending, url] = (line.includes('://') && TRAILING_URL.exec(line)) || [];
  const origin = url ? readOrigin(url) : undefined;
  const pair = ending && origin ? readPair(line.slice(0, -ending.length), false) : undefined;
  if (typeof pair !== 'object') return readPair(line, false);
  return { ...pair, url, webHost: origin?.webHost, appPackage: origin?.appPackage };
}

function withoutFieldQuotes(line: string): string {
  if (!QUOTED_FIELDS.test(line)) return line;
  return [...line.matchAll(/"((?:[^"]|"")*)"/g)].map(([, field = '']) => unescaped(field)).join(':');
}

/** Reads `login:password`, with a URL before or after. Returns why it could not, or nothing for an empty line. */
export function parseLine(text: string): Reading | undefined {
  if (text.length > MAX_LINE_LENGTH) return 'too_long';
  // Old Windows tools end a file with Ctrl-Z.
  const line = withoutFieldQuotes((text.endsWith('\x1a') ? text.slice(0, -1) : text).trim());
  if (line === '') return undefined;
  if (/[^\P{Cc}\t\x80-\x9f]/u.test(line)) return 'control_characters';
  if (line.includes('/') && isCookieLine(line)) return 'not_a_login';
  if (!/^[\p{L}\p{N}_+:;[]/u.test(line)) return 'banner';
  const header = readHeader(line);
  if (header) return header === 'usable' ? 'banner' : 'other_columns';

  const origin = readOrigin(line);
  const onSite = origin && readWithOrigin(line, origin);
  const isOnSite = onSite && (typeof onSite === 'object' || origin.hasScheme || onSite === 'port_or_login');
  const reading = isOnSite ? onSite : readWithoutOrigin(line);
  // Read as it stands, `password:email` would store a password in the clear, and `name:email:password`
  // would let a customer's password be unmasked.
  return typeof reading === 'object' && !reading.isEmail && startsWithAddress(reading.password)
    ? 'email_not_first'
    : reading;
}
