import { expect, test } from 'vitest';
import { translator } from '#platform/i18n.ts';
import { cveTerm, reasonsOf } from './finding-words.ts';

const t = translator('id');

test("a reason's day is in the reader's language, and in ISO form for an export", () => {
  const finding = { reasons: [{ code: 'asset-certificate-expiring', value: '2027-08-01' }] };
  expect(reasonsOf(finding, t, 'id')).toEqual(['Sertifikat akan kedaluwarsa pada 1 Agu 2027 (UTC).']);
  expect(reasonsOf(finding, t)).toEqual(['Sertifikat akan kedaluwarsa pada 2027-08-01 (UTC).']);
});

test.each([
  ['Awaiting Analysis', 'Menunggu analisis'],
  ['Vendor Advisory', 'Advisory vendor'],
  ['vendor-advisory', 'Advisory vendor'],
  ['x_refsource_MISC', 'x_refsource_MISC'],
])('the CVE term %s reads %s', (term, words) => expect(cveTerm(term, t)).toBe(words));
