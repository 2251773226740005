import { expect, test } from 'vitest';
import { extractIndicators } from '#shared/indicators/extract.ts';
import { isGovernmentBody } from '#shared/indicators/government.ts';
import { findLeakClaim } from './leak-claim.ts';

const claimIn = (text) => findLeakClaim(text, extractIndicators(text));

test.each([
  [
    'Selling database of www.example[.]com, 2M rows. Contact jual@example.net',
    'example.com',
    ['example.com'],
    undefined,
  ],
  [
    'Data Dinas Kesehatan Contoh bocor: dinascontoh-uji.go.id',
    'Dinas Kesehatan Contoh',
    ['dinascontoh-uji.go.id'],
    'ID',
  ],
  ['DIJUAL DATABASE PT Contoh Abadi Tbk, sampel di example.net', 'PT Contoh Abadi Tbk', [], undefined],
  ['WTS VPN access to Example Widgets Ltd', 'Example Widgets Ltd', [], undefined],
  ['Ministry of Examples Database Leaked https://example.net/file/1', 'Ministry of Examples', [], undefined],
  ['contoh-uji.co.uk data breach', 'contoh-uji.co.uk', ['contoh-uji.co.uk'], 'GB'],
  ['contoh-uji.io data breach', 'contoh-uji.io', ['contoh-uji.io'], undefined],
])('%j is a claim against %s', (text, victim, domains, country) => {
  expect(claimIn(text)).toEqual({ victim, domains, country });
});

test.each([
  'Leaked database, get it on mega.nz',
  'Selling gmail.com data',
  'Jual sepatu murah di example.com',
  'Jual paket data di example.com',
  'How to prevent a data leak, says example.com',
  'PT Contoh Abadi membantah data bocor',
  'PT Contoh Abadi opens a data centre',
  `Leaked data. ${'Nothing to see. '.repeat(20)} example.com`,
])('%j is no claim', (text) => {
  expect(claimIn(text)).toBeUndefined();
});

test.each([
  [{ domains: ['a.contoh-uji.go.id'] }, true],
  [{ domains: ['contoh-uji.gob.mx'] }, true],
  [{ domains: ['gov.example.com', 'logo.id', 'go.example'] }, false],
  [{ sector: 'Public Sector' }, true],
  [{ sector: 'Non-Government Organisations' }, false],
  [{ victim: 'Pemkab Contoh' }, true],
  [{ victim: 'The City of Example' }, true],
  [{ victim: 'Example County' }, true],
  [{ victim: 'Município de Exemplo' }, true],
  [{ victim: 'Example County Surveying' }, false],
  [{ victim: 'City of Example Golf Club' }, false],
  [{ victim: 'Dinasti Contoh' }, false],
])('%j is a government body: %s', (party, expected) => {
  expect(isGovernmentBody({ victim: 'Contoh', domains: [], ...party })).toBe(expected);
});
