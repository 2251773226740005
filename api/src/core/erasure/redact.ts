import { refang } from '#shared/indicators/defang.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import type { IsErased } from './erased-addresses.ts';

/** No word, so that no search or patrol matches it, in any language. */
export const ERASED = '[•••]';
/** How far on each side of an address its line is taken to be about the same person. */
const REACH = 300;
const LONGEST_LOCAL_PART = 96;

const DOT = String.raw`(?:\.| ?[[({] ?(?:\.|dot) ?[\])}] ?)`;
const LABEL = String.raw`[\p{L}\p{N}](?:[\p{L}\p{N}-]{0,61}[\p{L}\p{N}])?`;
const FROM_AT = new RegExp(
  String.raw`(?:@|%40| ?[[({] ?(?:@|at) ?[\])}] ?)(?=(${LABEL}(?:${DOT}${LABEL}){1,8}))`,
  'giu',
);
const LOCAL_PART = new RegExp(String.raw`(?:${DOT}|[\p{L}\p{N}!#$%&'*+=?^_\x60{}~-])+$`, 'iu');
/** An address may hold these, but they more often stand before one, as in `email=`. */
const SEPARATOR = /%[\da-f]{2}|\.{2,}|^[._+-]+|[!#$&'*=?^`{}~]/gi;

type Span = [start: number, end: number];

/** Where erased addresses stand, in any case, defanged or in a URL. `andi.budi@…` does not hold `budi@…`. */
function spansIn(text: string, isErased: IsErased): Span[] {
  const spans: Span[] = [];
  for (const { 0: at, 1: domain = '', index } of text.matchAll(FROM_AT)) {
    const before = LOCAL_PART.exec(text.slice(Math.max(0, index - LONGEST_LOCAL_PART), index))?.[0] ?? '';
    const starts = [0, ...[...before.matchAll(SEPARATOR)].map((match) => match.index + match[0].length)];
    const start = starts.find((each) => {
      const email = normaliseEmail(refang(`${before.slice(each)}@${domain}`));
      return email !== undefined && isErased(email);
    });
    if (start !== undefined) spans.push([index - before.length + start, index + at.length + domain.length]);
  }
  return spans;
}

function widenToLine(text: string, [start, end]: Span): Span {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  return [start - before.length + before.lastIndexOf('\n') + 1, end + after.search(/[\r\n]|$/)];
}

/** A line of a leak gives a name and a number beside the address, so in collected text the whole line goes. */
export function redactText(text: string, isErased: IsErased, extent: 'address' | 'line' = 'address'): string {
  const spans = spansIn(text, isErased).map((span) => (extent === 'line' ? widenToLine(text, span) : span));
  if (spans.length === 0) return text;
  let [kept, reached] = ['', -1];
  for (const [start, end] of spans) {
    if (start >= reached) kept += text.slice(Math.max(0, reached), start) + ERASED;
    reached = end;
  }
  return (kept + text.slice(reached)).toWellFormed();
}

/** A keyword or an indicator that was the address is nothing without it. */
function isEmptied(item: unknown, redacted: unknown): boolean {
  if (item === redacted) return false;
  const [was, is] = [Object(item), Object(redacted)];
  return redacted === ERASED || ('type' in was && typeof was.value === 'string' && was.value !== is.value);
}

/** Any JSON value, or the very same one if it has no erased address. The fields in `lines` lose whole lines. */
export function redact<Value>(value: Value, isErased: IsErased, lines: string[] = [], field = ''): Value {
  if (typeof value === 'string')
    return redactText(value, isErased, lines.includes(field) ? 'line' : 'address') as Value;
  if (value === null || typeof value !== 'object') return value;
  const entries = Object.entries(value).map(([name, was]) => ({ name, was, is: redact(was, isErased, lines, name) }));
  if (entries.every(({ was, is }) => Object.is(was, is))) return value;
  if (Array.isArray(value)) return entries.filter(({ was, is }) => !isEmptied(was, is)).map(({ is }) => is) as Value;
  return Object.fromEntries(entries.map(({ name, is }) => [name, is])) as Value;
}
