import { readIndicator, type ThreatIndicator } from '#core/threats/indicator.ts';
import type { ThreatType } from '#shared/catalog/threats.ts';

/** A path or a literal, with any quoted parts in it, or else one sign. An unclosed quote runs to the end. */
const TOKEN = /(?:[\w:.-]|\[[*\d]{1,6}\]|'(?:[^'\\]|\\.)*'?)+|\S/gs;

const PATHS: [RegExp, ThreatType][] = [
  [/^url:value$/, 'url'],
  [/^(domain-name:value|network-traffic:dst_ref\.value)$/, 'domain'],
  [/^(ipv[46]-addr:value|network-traffic:(src|dst)_ref\.value|domain-name:resolves_to_refs\[.{1,6}\]\.value)$/, 'ip'],
  [/^(file|artifact):hashes\.'?(md5|sha-?(1|224|256|384|512))'?$/i, 'hash'],
  [/^(email-addr:value|email-message:(from|sender)_ref\.value)$/, 'email'],
  [/^file:name$/, 'filename'],
];

/** What the path before `start` is said to equal. A negation, a range or a wildcard names no one value. */
function literalsAt(tokens: string[], start: number): string[] {
  if (tokens[start] === '=') return tokens.slice(start + 1, start + 2);
  if (tokens[start] !== 'IN' || tokens[start + 1] !== '(') return [];
  const literals: string[] = [];
  for (let at = start + 2; /^[',]/.test(tokens[at] ?? ''); at++) literals.push(tokens[at] ?? '');
  return literals;
}

/** The port of a pattern for traffic to one address and one port. */
function onlyPortIn(tokens: string[]): string | undefined {
  const at = tokens.indexOf('network-traffic:dst_port');
  const isOnly = at >= 0 && at === tokens.lastIndexOf('network-traffic:dst_port') && !tokens.includes('OR');
  return isOnly && tokens.includes('network-traffic:dst_ref.value') && tokens[at + 1] === '='
    ? tokens[at + 2]
    : undefined;
}

/** The values that a pattern compares with, and a gap for each that is not of its type. */
export function indicatorsIn(pattern: string): (ThreatIndicator | undefined)[] {
  const tokens: string[] = pattern.match(TOKEN) ?? [];
  const found = tokens.flatMap((token, at) => {
    const types = PATHS.filter(([path]) => path.test(token)).map(([, type]) => type);
    if (types.length === 0) return [];
    return literalsAt(tokens, at + 1)
      .filter((literal) => /^'.*'$/s.test(literal))
      .map((literal) => literal.slice(1, -1).replace(/\\(['\\])/g, '$1'))
      .map((text) => types.map((type) => readIndicator(type, text)).find(Boolean));
  });
  const port = onlyPortIn(tokens);
  const [only] = found;
  if (port && found.length === 1 && only?.type === 'ip')
    return [readIndicator('ip', `[${only.value}]:${port}`) ?? only];
  // "svchost.exe with this hash" does not accuse every svchost.exe.
  return tokens.includes('AND') ? found.filter((indicator) => indicator?.type !== 'filename') : found;
}
