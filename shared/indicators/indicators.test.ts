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
  ['before 2.15.0', 'before 2.15.0'],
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
  ['Sandi: teh manis | aktif\nok', 'Sandi: ••••••••\nok'],
  ['Password:\nKopi123\nbuka dengan Kopi123.', 'Password:\n••••••••\nbuka dengan ••••••••.'],
  ['Password: admin\nadmin panel', 'Password: ••••••••\nadmin panel'],
  [
    'https://example.com/?u=a&pwd=teh&access_token=abcdef&p=2',
    'https://example.com/?u=a&pwd=••••••••&access_token=••••••••&p=2',
  ],
  ['.example.com\tTRUE\t/\tFALSE\t1800000000\tsid\ta b', '.example.com\tTRUE\t/\tFALSE\t1800000000\tsid\t••••••••'],
  [`https://example.com/bot1234567890:${'A'.repeat(35)}/getMe`, 'https://example.com/bot••••••••/getMe'],
  ['4000000000000002|12|2029|123|Ani', '••••••••|Ani'],
  ['3400 000000 00009 exp 1/29 cvv 1234', '••••••••'],
  ['NIK3171014101900001, 123456789012345', 'NIK••••••••, ••••••••'],
  ['2021 2022 2023 2024, 0.1234567890123456', '2021 2022 2023 2024, 0.1234567890123456'],
  ['passports: 120, passwords and 2026 files', 'passports: 120, passwords and 2026 files'],
])('%j is stored as %j', (text, masked) => {
  expect(maskSensitiveText(text)).toBe(masked);
});
