import { PASSWORD_MASK } from '../catalog/credentials.ts';
import { likelyPassword, secretPart } from './secrets.ts';

/** `start` and `end` span what has to be hidden, which can be more than the value. */
export interface Field {
  kind: 'url' | 'user' | 'email' | 'password';
  labelAt: number;
  start: number;
  end: number;
  value: string;
  isQuoted: boolean;
}

const PASSWORD =
  '(?:user|admin|db|new|old|hashed|plain)?(?:pass?word|passwd|pass(?:code|phrase|w)?|pwd|psw|pw|(?:kata[ _]?)?sandi)';
const QUALIFIER = String.raw`[ _-]?(?:nya|hash|baru|lama|rar|zip|file|archive|arsip|admin|akun|login|email|wifi|db|is|adalah|\d)| (?:for|to|untuk)(?: [\w.-]{1,30}){1,3}`;
const LABEL = new RegExp(
  String.raw`(?<![\p{L}\p{N}?&:])(?:(?<password>${PASSWORD}(?:${QUALIFIER})?)|(?<![/.])(?:` +
    '(?<email>(?:alamat |user)?(?:e-?mail|mail|surel)(?:[ _]?address)?)|' +
    '(?<user>user(?:[ _]?(?:name|id))?|login|(?:nama )?pengguna|akun|account)|' +
    '(?<url>url|host(?:name)?|(?:web)?site|situs|link|server)))' +
    String.raw`(?:\\?["']|\*\*)?[ \t]{0,20}(?<mark>=>|[:：]|=(?!=)|(?<=<\w{2,20})>)(?:\*\*(?= ))?[ \t]{0,20}`,
  'giu',
);
const QUOTED = /"((?:[^"\\\r\n]|\\.){0,1024})"(?![\p{L}\p{N}])|'((?:[^'\\\r\n]|\\.){0,1024})'(?![\p{L}\p{N}])/uy;
const ON_NEXT_LINE = /(\r?\n)(?=\S{0,64}\d)([^\s:]{6,128})(?=\r?\n|$)/y;
const REST_OF_LINE = /.*/y;
/** A type, a constant, a placeholder or an expression. */
const CODE =
  /^(?:(?:string|str|null|nil|none|undefined|true|false|bool|boolean|required)(?:$|[\s,;)}|])|(?:await|new) \w+[.(]|[a-z_$][a-z_$.]{0,60}(?:\(\)|[([][a-z_'"$ ,.]{1,60}[)\]])|\$?\{[\w {}.]{0,60}\}|<[a-z _-]{1,40}>|(?:this|self|req|request|process|os|config|form|user|args)\.[a-z_]+(?:$|[\s.,;)])|[a-z_$]{1,40};$|[{[(]$)/i;
const PROSE_BEFORE =
  /\b(?:first|second|third|next|last|one|single|boarding|season|free|day|to|not|lupa|forgot|your) $/i;

function readValue(
  text: string,
  start: number,
  limit: number,
  isElement: boolean,
): [start: number, part: string, isQuoted: boolean] {
  QUOTED.lastIndex = start;
  const quoted = QUOTED.exec(text);
  if (quoted) return [start + 1, quoted[1] ?? quoted[2] ?? '', true];
  ON_NEXT_LINE.lastIndex = start;
  const [, lineBreak = '', below] = ON_NEXT_LINE.exec(text) ?? [];
  if (below) return [start + lineBreak.length, below, false];

  REST_OF_LINE.lastIndex = 0;
  const rest = REST_OF_LINE.exec(text.slice(start, limit))?.[0] ?? '';
  if (isElement) return [start, rest.split('<', 1)[0] ?? '', true];
  const isBeforeLabel = start + rest.length === limit && limit < text.length;
  return [start, secretPart(isBeforeLabel ? rest.replace(/ ?[ ,;|/-] ?["']?$/, '') : rest), false];
}

/** Values that a label names, as in `Password: x`, `user=x`, `"email": "x"` or `<url>x</url>`. */
export function* labelledFields(text: string): Generator<Field> {
  const labels = text.matchAll(LABEL);
  let end = 0;
  let next = labels.next().value;
  while (next) {
    const label = next;
    const after = label.index + label[0].length;
    const { password, email, user, mark } = label.groups ?? {};
    // Inside a password, `-login=` is more of the password.
    do next = labels.next().value;
    while (password && next && !/[\s,;|"'<]/.test(text.slice(Math.max(after, next.index - 20), next.index)));
    if (label.index < end) continue;

    const [start, part, isQuoted] = readValue(text, after, next?.index ?? text.length, mark === '>');
    const isProse =
      password &&
      /^\p{L}+ \p{L}+ /u.test(part) &&
      PROSE_BEFORE.test(text.slice(Math.max(0, label.index - 10), label.index));
    if (part === '' || part.startsWith(PASSWORD_MASK) || isProse || (!isQuoted && CODE.test(part))) continue;
    const kind = password ? 'password' : email ? 'email' : user ? 'user' : 'url';
    const value = isQuoted ? part.replace(/\\(["'\\/])/g, '$1') : likelyPassword(part);
    end = start + part.length;
    yield { kind, labelAt: label.index, start, end, value, isQuoted };
  }
}
