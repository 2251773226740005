import { expect, test } from 'vitest';
import { defang, refang } from './defang.ts';
import { normaliseDomain, splitDomain } from './domain.ts';
import { maskSensitiveText } from './mask.ts';

test('an international name and its punycode are one domain', () => {
  expect(['contóh.δοκιμή', 'XN--CONTH-3TA.xn--jxalpdlp.'].map(normaliseDomain)).toEqual(
    Array(2).fill('xn--conth-3ta.xn--jxalpdlp'),
  );
});

test.each(['contoh', 'a..com', '-a.com', 'a.com/x', 'é.com/x', '192.0.2.1', `${'a'.repeat(64)}.com`])(
  '%s is not a domain',
  (text) => {
    expect(normaliseDomain(text)).toBeUndefined();
  },
);

test('the label is the one before a second-level suffix', () => {
  expect(['ib.bankcontoh-uji.co.id', 'layanan.dinascontoh-uji.go.id'].map(splitDomain)).toEqual([
    { registrable: 'bankcontoh-uji.co.id', label: 'bankcontoh-uji', suffix: 'co.id' },
    { registrable: 'dinascontoh-uji.go.id', label: 'dinascontoh-uji', suffix: 'go.id' },
  ]);
});

test.each([
  ['https://masuk.example.net/otp', 'hxxps://masuk[.]example[.]net/otp'],
  ['203.0.113.9', '203[.]0[.]113.9'],
  ['Contoh, Inc. 2.5 GB', 'Contoh, Inc. 2.5 GB'],
])('%s is shown as %s, and read back', (plain, shown) => {
  expect([defang(plain), refang(shown)]).toEqual([shown, plain]);
});

test('an address written with [at] is read as one', () => {
  expect(refang('jual[at]example(dot)net')).toBe('jual@example.net');
});

test.each([
  ['a@example.com|kata b@example.com;c@example.com', 'a@example.com|•••••••• b@example.com;c@example.com'],
  ['ftp://akun:kata@example.com/x', 'ftp://akun:••••••••@example.com/x'],
  ['Password for archive: kata', 'Password for archive: ••••••••'],
  ['kartu 4000 0000 0000 0002, NPWP 01.234.567.8-901.234', 'kartu ••••••••, NPWP ••••••••'],
  ['passports: 120, passwords and 2026 files', 'passports: 120, passwords and 2026 files'],
])('%j is stored as %j', (text, masked) => {
  expect(maskSensitiveText(text)).toBe(masked);
});
