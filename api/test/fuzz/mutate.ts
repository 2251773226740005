import { createHash } from 'node:crypto';

const TOKENS = [
  ...' \t\n\r\0:;,|=@.-_/\\"\'`<>()[]{}*#%&?+!$^~0a9Aé'.split(''),
  ...['\r\n', '\n\n', ': ', '..', '://', '[.]', '[at]', '&#', '&amp;', '%2', '\\u', '<a ', '</', '<!--', ']]>', '""'],
  ...[
    'a.',
    'a@',
    'a:',
    'a ',
    '1.',
    '1 ',
    '1-',
    'a=',
    'a,',
    'a/',
    '<b>',
    '{"a":',
    'http://',
    'password',
    'pass: ',
    ' OR ',
  ],
  ...['\u200b', '\u202e', '\u0301', '\ufeff', '\u2028', 'İ', 'ß', 'ﷺ', '😀', '__proto__', 'constructor', '-1', '1e999'],
];
const ODD_VALUES = [
  ...[null, true, 0, -1, 0.5, 1e21, 2 ** 53, 253402300800, '', ' ', [], {}, [[]], [null], { a: {} }, '\ud800', '\0'],
  ...[
    '__proto__',
    'constructor',
    'toString',
    '0000-00-00',
    '9999-12-31T23:59:59-23:00',
    '+275760-09-13',
    '99999999999999',
  ],
];

/** The same name gives the same numbers, so a case is told by its seed, target and number. */
function randomFor(name) {
  let state = createHash('sha256').update(name).digest().readUInt32LE() || 1;
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  };
  return { below, pick: (list) => list[below(list.length)] };
}

const splice = (bytes, at, removed, ...added) =>
  Buffer.concat([bytes.subarray(0, at), ...added.map((each) => Buffer.from(each)), bytes.subarray(at + removed)]);

function changeBytes(bytes, { below, pick }) {
  const [at, from, length] = [below(bytes.length + 1), below(bytes.length), 1 + below(pick([4, 40]))];
  return pick([
    () => splice(bytes, at, 1, [below(256)]),
    () =>
      splice(
        bytes,
        at,
        4,
        pick([
          [255, 255, 255, 255],
          [255, 255, 255, 127],
          [0, 0, 0, 0],
        ]),
      ),
    () => splice(bytes, at, length),
    () => splice(bytes, at, 0, pick(TOKENS)),
    () => splice(bytes, at, length, pick(TOKENS)),
    () => splice(bytes, at, 0, bytes.subarray(from, from + length)),
    () => bytes.subarray(0, at),
  ])();
}

function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** Keeps the syntax, so that the change gets past the JSON reader to the code behind it. */
function changeValue(original, random, stretch) {
  const value = JSON.parse(JSON.stringify(original));
  const [holder, key] = random.pick(placesIn(value));
  const old = holder[key];
  if (stretch && Array.isArray(old))
    holder[key] = Array(Math.ceil(stretch / JSON.stringify(old).length))
      .fill(old)
      .flat();
  else if (typeof old === 'string' && (stretch || random.below(2)))
    holder[key] = (
      stretch ? pump(Buffer.from(old), random, stretch) : changeBytes(Buffer.from(old), random)
    ).toString();
  else holder[key] = random.pick(ODD_VALUES);
  return Buffer.from(JSON.stringify(value));
}

/** Repeats a piece until it is `size` bytes long, which is what shows a quadratic pattern or a deep recursion. */
function pump(bytes, { below, pick }, size) {
  const at = below(bytes.length + 1);
  const piece = pick([
    () => Buffer.from(pick(TOKENS)),
    () => Buffer.from(pick(TOKENS) + pick(TOKENS)),
    () => bytes.subarray(at, at + 1 + below(pick([3, 12, 80]))),
  ])();
  if (piece.length === 0) return bytes;
  const run = Buffer.alloc(size - (size % piece.length), piece);
  return splice(bytes, at, pick([0, 0, bytes.length]), run, pick(['', '', ...TOKENS.slice(0, 30)]));
}

/** A sample is text, bytes, a JSON value, or `{ inside, wrap }` to change what a container holds. */
function mutated(sample, random, size) {
  if (sample.wrap) return sample.wrap(mutated(sample.inside, random, size));
  const isJson = typeof sample !== 'string' && !Buffer.isBuffer(sample);
  if (isJson && random.below(4) > 0) return changeValue(sample, random, size);
  let bytes = Buffer.from(isJson ? JSON.stringify(sample) : sample);
  for (let changes = random.below(4) + (size ? -1 : 1); changes > 0; changes--) bytes = changeBytes(bytes, random);
  return size ? pump(bytes, random, size) : bytes;
}

export const unchanged = (sample) =>
  sample.wrap
    ? sample.wrap(unchanged(sample.inside))
    : Buffer.from(typeof sample === 'string' || Buffer.isBuffer(sample) ? sample : JSON.stringify(sample));

export const isPumped = (number) => number % 4 === 3;

/** The input of one case. With another `size`, a pumped case is the same but for the length of its repetition. */
export function inputFor({ samples }, caseName, number, size) {
  const random = randomFor(`${caseName} ${number}`);
  return mutated(random.pick(samples), random, isPumped(number) ? size : 0);
}
