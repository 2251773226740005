import { PASSWORD_MASK } from '../catalog/credentials.ts';
import { readHost } from './address.ts';
import { labelsIn } from './labels.ts';
import { likelyPassword, looksLikePassword, secretPart } from './secrets.ts';

/** `start` and `end` span what has to be hidden, which can be more than the value. */
export interface Field {
  kind: 'url' | 'user' | 'email' | 'password';
  labelAt: number;
  start: number;
  end: number;
  value: string;
  isQuoted: boolean;
}

const QUOTED =
  /"((?:[^"\\\r\n]|\\.){0,1024})"(?![\p{L}\p{N}])|'((?:[^'\\\r\n]|\\.){0,1024})'(?![\p{L}\p{N}])|`([^`\r\n]{1,256})`(?!\S)/uy;
const ON_NEXT_LINE = /(\r?\n)(?=\S{0,64}\d)([^\s:]{6,128})(?=\r?\n|$)/y;
const REST_OF_LINE = /.*/y;
/** Tried on a label with its value. */
const CODE = new RegExp(
  [
    '[:=] ?(?:string|str|null|nil|None|undefined|true|false|bool|boolean|[01])(?:$|[,;)}]| [|=])',
    String.raw`[:=] ?(?:\$\{[\w.]{1,60}\}|\{\{[\w .]{1,60}\}\}|<[a-z][a-z _-]{1,40}[>=]|[{[(]$|\(\.[*+]|[a-z]{1,30}[A-Z][a-zA-Z]{1,30}\([\w.]{0,60}\))`,
    String.raw`[:=] ?(?:this|self|req|request|process|os|config|options|form|args)\.[a-zA-Z_]`,
    String.raw` = (?:await |new )?[a-zA-Z_$][\w$.]{0,60}(?:\(["'\w)]|\[["'\d]|;$)`,
    '^PWD=/',
    String.raw`=(?:\{\}|\$\(|\x60[a-z]{2,9} )`,
  ]
    .map((form) => (form.startsWith('^') ? form : `^[^:=]{1,130}${form}`))
    .join('|'),
);
const PROSE_BEFORE =
  /\b(?:first|second|third|next|last|one|single|boarding|season|free|day|to|not|lupa|forgot|your) $/i;
const PAIR = /^(\p{L}[\p{L}\p{N}._\\-]{1,63})(:| ?[|/] ?)(?![/•]|pass(?:word)?$)(\S{3,})/iu;
/** How far apart the labels of one login may be. */
const NEAR = 160;

function readValue(
  text: string,
  start: number,
  limit: number,
  isElement: boolean,
): [start: number, part: string, isQuoted: boolean] {
  QUOTED.lastIndex = start;
  const quoted = QUOTED.exec(text);
  if (quoted) return [start + 1, quoted[1] ?? quoted[2] ?? quoted[3] ?? '', true];
  ON_NEXT_LINE.lastIndex = start;
  const [, lineBreak = '', below] = ON_NEXT_LINE.exec(text) ?? [];
  if (below) return [start + lineBreak.length, below, false];

  REST_OF_LINE.lastIndex = 0;
  const rest = REST_OF_LINE.exec(text.slice(start, limit))?.[0] ?? '';
  if (isElement) return [start, /^.*?(?=<\/)/.exec(text.slice(start, start + 256))?.[0] ?? '', true];
  const isBeforeLabel = start + rest.length === limit && limit < text.length;
  return [start, secretPart(isBeforeLabel ? rest.replace(/ ?[ ,;|/-] ?["']?$/, '') : rest), false];
}

/** Tells `Password -> x` from `Settings -> Password -> Change`, and `Password - x` from a title. */
function isPointedAt(part: string, pointer: string, before: string, isAfterLogin: boolean): boolean {
  const [word = '', more] = part.split(' ', 2);
  if (looksLikePassword(word) || /^\d{6,}$/.test(word)) return true;
  const startsLine = /(?:^|\n)[^\p{L}\n]*$/u.test(before);
  return more === undefined && (isAfterLogin || (startsLine && !/^[-–—]$/.test(pointer)));
}

/** The two halves of `Login: admin:x`. */
function pairIn(field: Field): [Field, Field] | undefined {
  const [whole, name, separator, password] = PAIR.exec(field.value) ?? [];
  if (!whole || !name || !password || readHost(name) || /^(?:arn|urn|mailto)$/.test(name)) return undefined;
  if (!looksLikePassword(password) && (separator !== ':' || whole !== field.value)) return undefined;
  const start = field.start + whole.length - password.length;
  return [
    { ...field, end: field.start + name.length, value: name },
    { ...field, kind: 'password', labelAt: start, start, value: password },
  ];
}

/** Values that a label names, as in `Password: x`, `user=x`, `"email": "x"` or `<url>x</url>`. */
export function* labelledFields(text: string): Generator<Field> {
  const labels = labelsIn(text);
  let end = 0;
  let loginEnd = Number.NEGATIVE_INFINITY;
  let next = labels.next().value;
  while (next) {
    const label = next;
    const after = label.index + label[0].length;
    const { joined, password = joined, email, user, mark, pointer } = label.groups ?? {};
    // Inside a password, `-login=` is more of the password.
    do next = labels.next().value;
    while (password && next && !/[\s,;|"'<]/.test(text.slice(Math.max(after, next.index - 20), next.index)));
    if (label.index < end) continue;

    const [start, part, isQuoted] = readValue(text, after, next?.index ?? text.length, mark === '>');
    const isProse =
      password &&
      /^\p{L}+ \p{L}+ /u.test(part) &&
      PROSE_BEFORE.test(text.slice(Math.max(0, label.index - 10), label.index));
    if (part === '' || part.startsWith(PASSWORD_MASK) || isProse || (!isQuoted && CODE.test(label[0] + part))) continue;
    const kind = password ? 'password' : email ? 'email' : user ? 'user' : 'url';
    const before = (): string => text.slice(Math.max(0, label.index - 40), label.index);
    if (pointer && password && !isPointedAt(part, pointer, before(), label.index - loginEnd < 10)) continue;
    if (pointer && !password && part.includes(' ')) continue;
    const unquoted = mark === '' ? (part.split(' ', 1)[0] ?? '') : likelyPassword(part);
    const value = isQuoted ? part.replace(/\\(["'\\/])/g, '$1') : unquoted;
    end = start + part.length;
    if (user || email) loginEnd = end;
    const field: Field = { kind, labelAt: label.index, start, end, value, isQuoted };
    const hasOwnPassword = next?.groups?.password && next.index - end < NEAR;
    yield* (user && !hasOwnPassword && pairIn(field)) || [field];
  }
}
