import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCpe } from './cpe.ts';
import { cveId, cveName, readCveName } from './cve-id.ts';
import { compareVersions, isAffected } from './versions.ts';

test.each([
  [{ startIncluding: '1.2', endExcluding: '1.4' }, '1.2 1.2.0 v1.3 1.4-rc1 1.4.0b2', '1.1.9 1.4 1.4.0 1.4p1 1.10 -'],
  [{ startExcluding: '1.2', endIncluding: '1.4' }, '1.2.1 1.4 1.4.0 1.4-6ubuntu2', '1.2 1.2p1 1.4.1'],
  [{ endExcluding: '4.10' }, '4.9 4.9.99', '4.10 4.11 10.0'],
  [{ endIncluding: '4.9' }, '4.9', '4.10'],
  [{ startIncluding: '5.2', endIncluding: '5.4' }, '5.4:p1 5.4p1 5.2p1', '5.5:p1 5.1p9'],
  [{ startIncluding: '8.5p1', endExcluding: '9.3p2' }, '8.5 8.5p1 9.3 9.3:p1', '8.4p1 9.3p2 9.3:p10'],
  [{ endIncluding: '7.2', update: 'p1' }, '7.1p2 7.2 7.2p1', '7.2p2 7.3'],
  [{ startIncluding: '1.0.2', endExcluding: '1.0.2q' }, '1.0.2 1.0.2a 1.0.2p', '1.0.1z 1.0.2q 1.0.2za 1.0.3'],
  [{ endIncluding: '1.0.2' }, '1.0.1u 1.0.2', '1.0.2a 1.0.2p'],
  [{ startIncluding: '2.0-beta9', endExcluding: '2.3' }, '2.0:beta9 2.0-beta10 2.0-rc1 2.0', '2.0-beta8 2.0-alpha9'],
  [{ version: '5.4' }, '5.4 5.4.0 5.4p1', '5.4.1 5.40 5.4a -'],
  [{ version: '5.4', update: 'p1' }, '5.4 5.4p1 5.4:p1', '5.4p2 5.4:-'],
  [{ version: '5.4', update: '-' }, '5.4 5.4:-', '5.4p1'],
  [{ version: '5.4', update: 'rc1' }, '5.4-rc1 5.4:rc1', '5.4 5.4:rc2'],
  [{ version: '-' }, '- *', '3.1.7'],
  [{}, '* - 3.1.7', ''],
  [{ text: 'see the advisory' }, '*', '1.0'],
  [{ edition: ['*', '*', 'enterprise', '*', '*'] }, '1 1:*:*:*:enterprise', '1:*:*:*:community'],
])('%j takes in %s, and not %s', (range, inside, outside) => {
  const isInside = (version) => isAffected({ ranges: [range] }, parseCpe(`cpe:2.3:a:contoh:webd:${version}`));
  expect(`${inside} ${outside}`.split(' ').filter(Boolean).filter(isInside)).toEqual(inside.split(' '));
});

test('dotted numbers are ordered as numbers, and a version is at or above a bound or else below it', () => {
  const numbers = fc.tuple(fc.nat(12), fc.nat(12), fc.nat(12));
  fc.assert(
    fc.property(numbers, numbers, (a, b) => {
      const order = Math.sign(a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
      const [version, bound] = [a.join('.'), b.join('.')];
      expect(Math.sign(compareVersions(version, bound))).toBe(order);
      const isIn = (name) => isAffected({ ranges: [{ [name]: bound }] }, { version });
      expect(['startIncluding', 'startExcluding', 'endIncluding', 'endExcluding'].map(isIn)).toEqual([
        order >= 0,
        order > 0,
        order <= 0,
        order < 0,
      ]);
    }),
  );
});

test('a 2.2 URI and a 2.3 name read the same, escapes included', () => {
  const expected = { vendor: 'contoh', product: 'c++:ide', version: '1.0', edition: ['*', '*', 'pro', 'linux', '*'] };
  expect(parseCpe('cpe:2.3:a:Contoh:c\\+\\+\\:ide:1.0:*:*:*:pro:linux:*:*')).toEqual(expected);
  expect(parseCpe(' cpe:/a:contoh:c%2b%2b%3aide:1.0::~~pro~linux~~')).toEqual(expected);
  expect(parseCpe('cpe:/a:contoh:webd')).toEqual({ vendor: 'contoh', product: 'webd' });
  expect(['contoh:webd', 'cpe:2.3:a:*:*', 'cpe:2.3:x:a:b'].map(parseCpe)).toEqual([undefined, undefined, undefined]);
});

test('a name is read however it was pasted, and survives being a number', () => {
  expect([' cve-2099-0042 ', 'CVE‑2099–0042', 'CVE-2099-42'].map(readCveName)).toEqual([
    'CVE-2099-0042',
    'CVE-2099-0042',
    undefined,
  ]);
  expect(cveName(cveId('CVE-2099-1000001'))).toBe('CVE-2099-1000001');
});
