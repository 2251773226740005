import { expect, test } from 'vitest';
import { matcherFor } from './match.ts';

const matches = matcherFor({
  name: 'PT Maju Bersama',
  brands: ['Bank Contoh', 'BKC', '!!'],
  domains: ['example.co.id'],
});

test.each([
  ['Apa Saja', ['ib.example.co.id'], 'domain-named'],
  [undefined, ['example.co.id'], 'domain-named'],
  ['P.T. BANK CONTOH (Persero), Tbk.', [], 'name-equal'],
  ['BankContoh S.p.A.', [], 'name-equal'],
  ['bank-contoh.com', ['bank-contoh.com'], 'name-equal'],
  ['Maju Bersama Ltd', [], 'name-equal'],
  ['Bánk Contoh Syariah - 200 GB', [], 'name-inside'],
  ['Data BKC bocor', [], 'name-inside'],
  ['Koperasi Maju Bersama Sejahtera', [], undefined],
  ['ABKCorp', [], undefined],
  ['Bank Contohan', [], undefined],
  ['Lain', ['notexample.co.id', 'example.co.id.example.org'], undefined],
  [undefined, [], undefined],
])('%j with %j gives %s', (name, domains, code) => {
  expect(matches({ name, domains })?.code).toBe(code);
});
