import { normaliseIp, readHost, readLink } from './address.ts';
import { refang } from './defang.ts';
import { splitDomain } from './domain.ts';
import { normaliseEmail } from './email.ts';
import type { Indicator } from './indicator.ts';
import { profileAt, profileNamed } from './profile.ts';

// Every repetition is bounded, and starts only where a word does, so a scan takes linear time.
const LETTER = String.raw`\p{L}\p{N}\p{M}_`;
const LABEL = `[${LETTER}][${LETTER}-]{0,62}`;
const HOST = String.raw`${LABEL}(?:\.${LABEL}){1,30}`;
const PATH = String.raw`(?::\d{1,5})?(?:[/?#][^\s<>"\x60|\\•，。]{0,2048})?`;
const NETWORK = 'instagram|insta|ig|twitter|x|facebook|fb|linkedin|telegram|tele|tg';
const ADDRESSES = new RegExp(
  [
    String.raw`(?<scheme>(?:https?|ftp|wss?)://)(?:[^\s/?#]{1,256}@)?(?<link>(?:${HOST}|\[[\da-f:.]{2,45}\])${PATH})`,
    String.raw`\btg://resolve\?domain=(?<resolved>\w{1,40})`,
    String.raw`(?<![${LETTER}.@/-])(?<label>${NETWORK})(?: ?[:=-] {0,3}| )(?<name>@[\w.-]{0,74}\w|(?<=: {0,3})[\w.]{2,74}\w$)`,
    String.raw`(?<![${LETTER}•./])@(?<handle>\w{4,32})(?![${LETTER}/(@]|[.-][${LETTER}])`,
    `(?<![${LETTER}•])(?<local>[${LETTER}][${LETTER}.%+'-]{0,63})@(?<mailHost>${HOST})`,
    String.raw`(?<![${LETTER}])(?<ipv6>[23f][\da-f]{3}(?::[\da-f]{0,4}){2,7})(?![${LETTER}]|[:.]\w)`,
    `(?<![${LETTER}]|[${LETTER}]-)(?<host>${HOST})(?<path>${PATH})`,
  ].join('|'),
  'gimu',
);
/** These count inside a link too. */
const CODES =
  /(?<![a-z\d])(?:CVE[-_‐‑–](\d{4})[-_‐‑–](\d{4,7})|[\da-f]{32}(?:[\da-f]{8}|[\da-f]{32}|[\da-f]{96})?)(?![a-z\d])/gi;

/** Real suffixes that end the name of a file, or of something in a program, more often than that of a site. */
const FILE_ENDING =
  /^(zip|mov|sh|md|py|so|ps|pm|cab|pub|java|map|run|save|new|next|open|read|call|data|name|search|show|target|style|now|properties|total|post|select|play|help|date|final|int|do)$/;
const CODE_WORD =
  /^(media|import|param|returns?|override|charset|keyframes|echo|throws|author|type|everyone|here|gmail|yahoo)$/i;
const BEFORE_VERSION = /(?:\b(?:v|ver|versi|versions?|build|release|firmware|section)[.:]? ?|[a-z]\/)$/i;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const OPENING: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

/** Drops the sentence's punctuation, and a parameter whose value was masked. */
function trimmed(link: string): string {
  const text = link.replace(/(?:'[,)].*|[?&;][\w.-]{1,40}=)$/, '');
  const unopened = new Set(Object.keys(OPENING).filter((mark) => !text.includes(OPENING[mark] ?? '')));
  let end = text.length;
  while (end > 0 && (".,;:!?'*…”’»".includes(text.charAt(end - 1)) || unopened.has(text.charAt(end - 1)))) end--;
  return text.slice(0, text.endsWith('))') ? -1 : end);
}

function fromLink(text: string): (Indicator | undefined)[] {
  const found = readLink(trimmed(text));
  return found ? [found.link, found.host, profileAt(found.url)] : [];
}

/** Chinese, Japanese and Thai put no space around a Latin name. */
function withoutSentence(host: string): string {
  return (UNSPACED_SCRIPT.test(host) && host.split(UNSPACED_SCRIPT).find((part) => /\w\.\w/.test(part))) || host;
}

function fromBareHost(name: string, path: string, before: string, defanged: Set<string>): (Indicator | undefined)[] {
  const host = readHost(name) ?? readHost(name.replace(/[-_][^.]*$/, ''));
  if (!host || (host.type === 'ip' && BEFORE_VERSION.test(before))) return [];
  if (host.type === 'domain' && !before.endsWith('@') && !/^www\./i.test(name)) {
    const { suffix, label } = splitDomain(host.value);
    const isFile = FILE_ENDING.test(suffix) && !defanged.has(suffix) && !/^\/\w/.test(path);
    // `the end.It was` lacks a space.
    const isSentence = /^[^A-Z]*\.(?!Com|Net|Org|Id)[A-Z][a-z]+$/.test(name);
    if (isFile || isSentence || !label) return [];
  }
  const isLink = host.type === 'ip' ? /\/(?!\d{1,2}\b)\w/.test(path) : path.includes('/');
  return isLink ? [...fromLink(name + path), host] : [host];
}

function fromMatch(match: RegExpExecArray, defanged: Set<string>): (Indicator | undefined)[] {
  const {
    scheme,
    link,
    resolved,
    label,
    name = '',
    handle,
    local,
    mailHost,
    ipv6,
    host = '',
    path = '',
  } = match.groups ?? {};
  if (scheme) return fromLink(scheme + link);
  if (label) return name.startsWith('@') || /^[a-z]\w/.test(name) ? [profileNamed(label, name)] : [];
  if (resolved || handle)
    return CODE_WORD.test(handle ?? '') ? [] : [profileNamed('telegram', resolved ?? handle ?? '')];
  if (mailHost) {
    const domain = readHost(withoutSentence(mailHost));
    const value = domain && normaliseEmail(`${local}@${domain.value}`);
    return [value ? { type: 'email', value } : undefined, domain];
  }
  if (ipv6) {
    const value = normaliseIp(ipv6) ?? normaliseIp(ipv6.replace(/:$/, ''));
    return value ? [{ type: 'ip', value }] : [];
  }
  return fromBareHost(
    withoutSentence(host),
    path,
    match.input.slice(Math.max(0, match.index - 12), match.index),
    defanged,
  );
}

/** Each indicator in a text, once, in the order of first appearance. */
export function extractIndicators(text: string): Indicator[] {
  // Nobody defangs a file name.
  const defanged = new Set(text.match(/(?<=\[\.\])[a-z]{2,10}/g));
  const plain = refang(text).replace(/[\u00ad\u200b-\u200d\u2060\ufeff]/g, '');
  const found = new Map<string, { at: number; indicator: Indicator }>();
  const add = (at: number, indicator?: Indicator): void => {
    const key = `${indicator?.type} ${indicator?.value}`;
    if (indicator && !found.has(key)) found.set(key, { at, indicator });
  };
  for (const match of plain.matchAll(ADDRESSES)) for (const each of fromMatch(match, defanged)) add(match.index, each);
  for (const { index, 0: code, 1: year, 2: number } of plain.matchAll(CODES)) {
    if (year) add(index, { type: 'cve', value: `CVE-${year}-${number}` });
    else if (/[a-f]/i.test(code)) add(index, { type: 'hash', value: code.toLowerCase() });
  }
  return [...found.values()].sort((a, b) => a.at - b.at).map(({ indicator }) => indicator);
}
