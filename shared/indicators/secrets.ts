import { PASSWORD_MASK } from '../catalog/credentials.ts';
import { readHost } from './address.ts';

const LONGEST_PHRASE = 100;
const PREFIX = 6;
const LENGTHS_PER_PREFIX = 12;
const NOT_A_PASSWORD = [
  /[\s/•]|^[@#]\w+$|^(?:0x)?[\da-f-]{24,}$|^\d{4}-\d\d-\d\d/i,
  /^[A-Z]{1,8}-[A-Z\d-]+$|^(?:cve|ghsa)-|^(?:Rp|IDR|USD|\$)[\d.,]+[a-z]{0,4}$/,
  /\.(?:jpe?g|png|gif|webp|pdf|docx?|xlsx?|csv|txt|sql|zip|rar|exe|dll|php|html?)$/i,
];

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** The edits are in the order of the text and do not overlap. */
export function edited(text: string, edits: Edit[]): string {
  const parts = edits.map((edit, index) => text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
  return parts.join('') + text.slice(edits.at(-1)?.end ?? 0);
}

/**
 * What to hide of `rest`, which starts with a password. A password can hold spaces, so that is all of it, unless it
 * runs on as a paragraph.
 */
export function secretPart(rest: string): string {
  if (rest.length <= LONGEST_PHRASE) return rest.trimEnd();
  const sentence = /^.{1,100}?(?=[.!?] )/.exec(rest)?.[0];
  return (sentence ?? /^.{0,99}\S*/.exec(rest)?.[0] ?? rest).trimEnd();
}

/** After an email address and a separator may also come another address, a path, a shell's prompt or a link's port. */
export function isPasswordAt(text: string, start: number): boolean {
  const rest = text.slice(start - 1, start + 320);
  const before = (): string => text.slice(Math.max(0, start - 320), start);
  const nextDomain = /^[;|][\w.+•-]{1,64}@([\w.-]+\w)(?![!@#$%*])/.exec(rest)?.[1];
  if (nextDomain) return !readHost(nextDomain);
  if (/^:\d{2,5}(?:[/\s]|$)/.test(rest)) return !/:\/\/[^\s/:.]+(?::[^\s/:]+)?@[\w.-]+:$/.test(before());
  return !/^:(?:\/[a-z]{2,30}\/|~[/$#]|[\w.-]+\/[\w.-]+\.git\b)/.test(rest);
}

/** The password itself, without a checker's ` | notes` or the sentence that follows it. */
export function likelyPassword(part: string): string {
  if (!part.includes(' ')) return part;
  const phrase = part.split(/ (?:\||=?-?>|=>) /, 1)[0] ?? part;
  const words = phrase.split(' ', 6);
  return words.length > 5 ? (words[0] ?? phrase) : phrase;
}

/** Too unlike a word, a measure or an address to be there by chance. */
export function isDistinctive(text: string): boolean {
  if (text.length < PREFIX || text.includes(PASSWORD_MASK) || /^[\d.,]+ ?\p{L}{1,4}[;.]?$|:\/\//u.test(text))
    return false;
  if (text.includes('.') && readHost(text.slice(text.indexOf('@') + 1))) return false;
  return /\p{L}/u.test(text)
    ? /[\d!@#$%^&*_+=]|\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}| .+ /u.test(text.slice(0, 128))
    : /^\d{8,}$/.test(text);
}

/** As `6.4.2`, `v2.1-beta` or `PHP/7.4`, alone or before further fields. */
export const isVersion = (text: string): boolean =>
  /^(?:[a-z-]{1,30}[ /])?v?\d{1,3}(?:\.(?:\d{1,3}|x)){1,3}(?:[a-z]\d?)?(?:$|[-+ |;])/i.test(text);

/** Whether a word with no label is more likely a password than a name, a number, an id, a file or an indicator. */
export function looksLikePassword(word: string): boolean {
  if (word.length > 64 || !/\p{L}/u.test(word) || !/[\d!@#$%^&*]/.test(word) || isVersion(word)) return false;
  return !NOT_A_PASSWORD.some((shape) => shape.test(word)) && isDistinctive(word);
}

/** Hides each distinctive password wherever it occurs, in one pass however many there are. */
export function maskRepeats(text: string, passwords: string[]): string {
  const known = new Set<string>();
  const lengths = new Map<string, number[]>();
  for (const password of passwords.flatMap((each) =>
    each.includes(' ') ? [each, each.split(' ', 1)[0] ?? ''] : each,
  )) {
    if (password.length > 256 || !isDistinctive(password)) continue;
    known.add(password);
    const prefix = password.slice(0, PREFIX);
    const seen = lengths.get(prefix) ?? [];
    if (seen.length < LENGTHS_PER_PREFIX && !seen.includes(password.length))
      lengths.set(
        prefix,
        seen.concat(password.length).sort((a, b) => b - a),
      );
  }
  if (known.size === 0) return text;

  const edits: Edit[] = [];
  for (let start = 0; start < text.length; start++) {
    if (text[start] === '•' || text[start + PREFIX - 1] === '•') continue;
    const length = lengths
      .get(text.slice(start, start + PREFIX))
      ?.find((each) => known.has(text.slice(start, start + each)));
    if (!length) continue;
    edits.push({ start, end: start + length, text: PASSWORD_MASK });
    start += length - 1;
  }
  return edited(text, edits);
}
