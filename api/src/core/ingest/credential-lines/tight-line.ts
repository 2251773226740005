import {
  type Edit,
  edited,
  isDistinctive,
  isPasswordAt,
  likelyPassword,
  secretPart,
} from '#shared/indicators/secrets.ts';
import type { Credential } from '../../intel/credential.ts';
import { type ComboLine, EMAIL, isOnSite, maskedLine, readCredential } from './combo-line.ts';
import { MAX_LINE_LENGTH } from './parse-line.ts';
import { secretKindOf } from './secret-kind.ts';

const SITE = String.raw`[a-z]{2,10}://|[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}[/:|;]`;
const START = new RegExp(
  String.raw`(?<![\p{L}\p{N}_@•]|[\w/][./-])(?:(?<email>${EMAIL})"?[:;|](?=\S)|(?:${SITE})(?=[^\s:;|]{0,2048}[:;|]))`,
  'giu',
);

/** `example.com|Bandung|Retail` is as likely a row about a site, so it counts only in a list. */
const isSure = (credential: Credential, word: string): boolean =>
  isOnSite(credential) && (credential.isEmail || !/^[\w.-]+[|;]/.test(word) || isDistinctive(credential.password));

/** Where each credential starts. The rest of a word that starts one is not searched for another. */
function startsIn(line: string): number[] {
  const starts: number[] = [];
  START.lastIndex = 0;
  for (let match = START.exec(line); match; match = START.exec(line)) {
    const word = /^\S*/.exec(line.slice(match.index, match.index + 512))?.[0] ?? '';
    const onSite = match.groups?.email ? undefined : readCredential(word);
    if (!(match.groups?.email ? isPasswordAt(line, START.lastIndex) : onSite && isSure(onSite, word))) continue;
    starts.push(match.index);
    const another = /[,;](?=[\w.+-]{1,64}@[\w.-]{4,99}:)/.exec(word.slice(match[0].length));
    START.lastIndex = match.index + (another && !onSite ? match[0].length + another.index : word.length);
  }
  return starts;
}

/** Fields joined by a separator alone, which count anywhere in a line. */
export function readTight(line: string): ComboLine | undefined {
  const starts = startsIn(line);
  const credentials: Credential[] = [];
  const edits: Edit[] = [];
  for (const [index, at] of starts.entries()) {
    const next = starts[index + 1];
    const whole = next ? line.slice(at, next).replace(/(?:[,;]| \|| \d{1,4}[.)])? ?$/, '') : line.slice(at);
    const head = /^\S*/.exec(whole)?.[0] ?? '';
    const part = head + secretPart(whole.slice(head.length));
    const isQuoted = /^[^"]{1,320}"[:;|]"/.test(part) && line[at - 1] === '"';
    const credential = readCredential(isQuoted ? `"${part}` : part.slice(0, MAX_LINE_LENGTH));
    if (!credential) continue;
    // A site that stands apart, as in `https://example.com/login name@example.com:password`.
    const before = credential.url
      ? ''
      : (/\S+:\/\/\S+ (?:[|:] )?$/.exec(
          line.slice(Math.max(edits.at(-1)?.end ?? 0, at - 200), at).replace(/^.*\s(?=\S{2,10}:\/\/)/, ''),
        )?.[0] ?? '');
    const withSite = before ? readCredential(before + part) : undefined;
    const chosen = withSite?.login === credential.login ? withSite : credential;
    chosen.password = likelyPassword(chosen.password);
    chosen.secretKind = secretKindOf(chosen.password);
    credentials.push(chosen);
    edits.push({
      start: chosen === credential ? at : at - before.length,
      end: at + part.length,
      text: maskedLine(chosen),
    });
  }
  return edits.length > 0 ? { credentials, masked: edited(line, edits), certainty: 'sure' } : undefined;
}
