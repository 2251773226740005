import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const KEYED =
  /\.(seal|blindDigest|blindIndex|lasting|lastingDigest|keyFor)\(|\b(loginHashOf|secretHashOf|credentialFingerprintOf)\(|\bsecretHash\b/g;

// Each file that makes something with the secret key, with how many times it does. When this fails, decide what a
// rotation must do about the new use, do it in core/rotation, and only then change the list.
const uses = {
  'sealed in a column of bytes, which the rotation finds in the schema': {},
  "sealed among the installation's values, and named in SEALED_SETTINGS or written by the rotation": {},
  'made anew from the value, which is kept': {},
  'lasting, and named in lastingColumns': {},
  'only looked up or passed on, never stored': {},
  'short-lived, or a link: docs/backup.md says what becomes of it': {},
};

test('every use of the secret key is one that a rotation deals with', () => {
  const found = globSync('**/*.ts', { cwd: 'api/src' })
    .filter((file) => !/\.test\.ts$|^core\/rotation\/|^platform\/crypto\//.test(file))
    .map((file) => [file, readFileSync(`api/src/${file}`, 'utf8').match(KEYED)?.length])
    .filter(([, count]) => count);
  const listed = {};
  for (const [file, count] of Object.values(uses).flatMap(Object.entries)) listed[file] = (listed[file] ?? 0) + count;
  expect(Object.fromEntries(found)).toEqual(listed);
});
