import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseLine } from './parse-line.ts';

const BCRYPT = `$2b$10$${'b'.repeat(53)}`;

describe('a line gives its login, password and site', () => {
  test.each([
    ['staf1@example.com:kopi:susu:77', 'staf1@example.com', 'kopi:susu:77'],
    ['staf6@example.com|laut:56', 'staf6@example.com', 'laut:56'],
    ['staf@example.com;a|b;c', 'staf@example.com', 'a|b;c'],
    ['staf@example.com\tdua kata', 'staf@example.com', 'dua kata'],
    ['  Staf@Example.COM : Rahasia ', 'staf@example.com', 'Rahasia'],
    ['\uFEFFstaf@example.com::awal', 'staf@example.com', ':awal'],
    ['staf@contóh.δοκιμή:x', 'staf@xn--conth-3ta.xn--jxalpdlp', 'x'],
    ['"staf@example.com","a""b"', 'staf@example.com', 'a"b'],
    ['"staf@example.com:a,b"', 'staf@example.com', 'a,b'],
    ['staf@example.com;"a;b"', 'staf@example.com', 'a;b'],
    ['staf@example.com:"kutip"', 'staf@example.com', '"kutip"'],
    ['budi.santoso:a:b', 'budi.santoso', 'a:b'],
    ['budi.id:rahasia', 'budi.id', 'rahasia'],
    ['+6281200000000:123456', '+6281200000000', '123456'],
    ['admin:password', 'admin', 'password'],
    ['https://vpn.example.com:8443/masuk:staf2:teh:manis', 'staf2', 'teh:manis', 'https://vpn.example.com:8443/masuk'],
    ['https://vpn.example.com:staf2:8443', 'staf2', '8443', 'https://vpn.example.com'],
    ['https://vpn.example.com:8443:staf2:teh', 'staf2', 'teh', 'https://vpn.example.com:8443'],
    ['https://vpn.example.com:1234:teh', '1234', 'teh', 'https://vpn.example.com'],
    ['https://vpn.example.com:1234:te|h', '1234', 'te|h', 'https://vpn.example.com'],
    ['https://vpn.example.com:198701012010:a:b', '198701012010', 'a:b', 'https://vpn.example.com'],
    ['https://example.com:a@example.org:p@ss/x', 'a@example.org', 'p@ss/x', 'https://example.com'],
    ['https://example.com:8443|staf|a|b', 'staf', 'a|b', 'https://example.com:8443'],
    ['https://example.com/in staf:a b', 'staf', 'a b', 'https://example.com/in'],
    ['https://example.com/in | staf | teh', 'staf', 'teh', 'https://example.com/in'],
    ['https://example.com/in:Staf Satu:teh', 'Staf Satu', 'teh', 'https://example.com/in'],
    [
      'https://example.com/?to=https://example.org:81/x:staf:teh',
      'staf',
      'teh',
      'https://example.com/?to=https://example.org:81/x',
    ],
    ['https://example.com/in;sid=7:staf:teh', 'staf', 'teh', 'https://example.com/in;sid=7'],
    ['mail.example.com|587|a@example.org|teh', 'a@example.org', 'teh', 'mail.example.com:587'],
    ['https://example.com|1234|te|h', '1234', 'te|h', 'https://example.com'],
    ['https://example.com:10443:staf:teh', 'staf', 'teh', 'https://example.com:10443'],
    ['user:pass:123', 'user', 'pass:123'],
    ['http://[2001:db8::1]:8080/:admin:teh', 'admin', 'teh', 'http://[2001:db8::1]:8080/'],
    ['192.0.2.7:8080:admin:teh', 'admin', 'teh', '192.0.2.7:8080'],
    ['example.co.id/masuk:staf:teh', 'staf', 'teh', 'example.co.id/masuk'],
    ['a@example.org:te:h:https://example.com/in', 'a@example.org', 'te:h', 'https://example.com/in'],
  ])('%s', (line, login, password, url = undefined) => {
    const { login: readLogin, password: readPassword, url: readUrl } = parseLine(line);
    expect([readLogin, readPassword, readUrl]).toEqual([login, password, url]);
  });
});

test('an android origin is an app and not a web host', () => {
  expect(parseLine('android://Q29udG9o_a-1==@com.example.dompet/:staf3@example.com:rahasia9')).toMatchObject({
    appPackage: 'com.example.dompet',
    webHost: undefined,
    login: 'staf3@example.com',
    password: 'rahasia9',
  });
});

test('the host is what follows the user in a URL', () => {
  expect(parseLine('https://akun:pw@example.org/in:staf:teh')).toMatchObject({ webHost: 'example.org', login: 'staf' });
});

test.each([
  [BCRYPT, 'bcrypt'],
  ['$argon2id$v=19$m=64,t=2,p=1$c2FsdA$aGFzaGhhc2g', 'argon2'],
  [`$6$garam$${'c'.repeat(86)}`, 'sha512crypt'],
  ['ab'.repeat(16), 'md5'],
  [`${'ab'.repeat(16)}:garam`, 'md5'],
  ['AB'.repeat(20), 'sha1'],
  ['ab'.repeat(32), 'sha256'],
  ['$2b$uang', 'plaintext'],
  ['ab'.repeat(17), 'plaintext'],
])('%s is kept whole, as %s', (password, secretKind) => {
  expect(parseLine(`staf7@example.com:${password}`)).toMatchObject({ password, secretKind });
});

test.each([
  ['===== LIST BARU =====', 'banner'],
  ['# dibagikan: gratis', 'banner'],
  ['Telegram: @kanal_contoh', 'banner'],
  ['Gabung sekarang: https://example.org/kanal', 'banner'],
  ['Email:Password', 'banner'],
  ['url|login|password', 'banner'],
  ['id;email;password', 'other_columns'],
  ['rahasia:staf@example.com', 'email_not_first'],
  ['7|staf@example.com|rahasia', 'email_not_first'],
  ['Email Address;Password;Full Name', 'other_columns'],
  ['user_email\tuser_pass\tphone', 'other_columns'],
  ['https://example.com/in:rahasia:staf@example.com', 'email_not_first'],
  ['https://example.com/in:rahasia:staf@example.com:Nama', 'email_not_first'],
  ['https://example.com/in|Nama|pelanggan@example.org|rahasia', 'email_not_first'],
  ['https://example.com:10236:rahasia:2026', 'port_or_login'],
  ['https://example.com:8443:staf:', 'no_password'],
  ['https://example.com:8443::rahasia', 'no_login'],
  ['sekadar kata', 'no_separator'],
  ['staf@example.com', 'no_password'],
  ['staf@example.com:', 'no_password'],
  ['https://example.com:8443/in:staf', 'no_password'],
  [':rahasia', 'no_login'],
  ['https://example.com/in', 'no_login'],
  ['https://example.com/in::a:b', 'no_login'],
  ['staf@example..com:x', 'bad_login'],
  ['https://example.com/in:-luar@example.org:x', 'bad_login'],
  ['staf@example.com:a\0b', 'control_characters'],
  [`staf@example.com:${'x'.repeat(5000)}`, 'too_long'],
  ['  \t ', undefined],
  ['\x1a', undefined],
])('%j is rejected as %s', (line, reason) => {
  expect(parseLine(line)).toBe(reason);
});

const separator = fc.constantFrom(':', ';', '|', '\t');
const email = fc.stringMatching(/^[a-z][a-z0-9._+-]{0,12}@[a-z]{1,8}\.(com|co\.id)$/);
const password = fc
  .string({ unit: fc.constantFrom(...':;|@/\\.,#?=& aZ9é密'), minLength: 1 })
  .filter((text) => text === text.trim());
const url = fc.constantFrom(
  '',
  'https://example.com',
  'https://example.com:8443',
  'http://example.com:81/a/b.php',
  'android://aGk=@com.example.app/',
);

test('any password survives any separator and any site', async () => {
  await fc.assert(
    fc.property(url, email, password, separator, (url, login, password, separator) => {
      const read = parseLine([url, login, password].filter(Boolean).join(separator));
      expect([read.url ?? '', read.login, read.password]).toEqual([url, login, password]);
    }),
    { numRuns: 3000 },
  );
});

test('any text gives a reason, or a login that fits its column and a password', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    separator,
    url,
    email,
    fc.constant('x'.repeat(200)),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const read = parseLine(pieces.join(''));
      expect(
        typeof read !== 'object' || ([...read.login].length <= 254 && read.login !== '' && read.password !== ''),
      ).toBe(true);
    }),
    { numRuns: 3000 },
  );
});
