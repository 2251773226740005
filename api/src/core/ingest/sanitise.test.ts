import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sanitise } from './sanitise.ts';

const stars = (text) => text.replaceAll('••••••••', '*');
const summary = ({ webHost, login, password }) => [webHost, login, password].filter(Boolean).join(' > ');
const MD5 = 'ab12'.repeat(8);

test.each([
  ['ani@example.com:kopi:susu 77', '*@example.com:*', ['ani@example.com > kopi:susu 77']],
  [
    '1. ani@example.com|teh\r\n✅ Budi@example.org;air\r\n',
    '1. *@example.com:*\r\n✅ *@example.org:*\r\n',
    ['ani@example.com > teh', 'budi@example.org > air'],
  ],
  [
    'contoh: ani@example.com:teh, budi@example.com:air',
    'contoh: *@example.com:*, *@example.com:*',
    ['ani@example.com > teh', 'budi@example.com > air'],
  ],
  [
    'ani@example.com:teh,budi@example.com:air',
    '*@example.com:*,*@example.com:*',
    ['ani@example.com > teh', 'budi@example.com > air'],
  ],
  ['ani@example.com:teh | Plan = Premium', '*@example.com:*', ['ani@example.com > teh']],
  ['ani@example.com|P@ss.word1', '*@example.com:*', ['ani@example.com > P@ss.word1']],
  ['ani@example.com:12/05/1990', '*@example.com:*', ['ani@example.com > 12/05/1990']],
  [
    'Server=example.net;User=ani;Password=rahasia;',
    'Server=example.net;User=*;Password=*',
    ['example.net > ani > rahasia;'],
  ],
  [
    '<email>ani@example.com</email><password>teh</password>',
    '<email>*@example.com</email><password>*</password>',
    ['ani@example.com > teh'],
  ],
  [
    'https://example.net:ani:a b\nhttps://example.net:10236:teh:x\nani@example.com:air',
    'example.net *:*\nexample.net *:*\n*@example.com:*',
    ['example.net > ani > a b', 'ani@example.com > air'],
  ],
  ['"ani@example.com","Kopi123"', '*@example.com:*', ['ani@example.com > Kopi123']],
  ['**User:** `ani`\n**Pass:** `teh`', '**User:** `*`\n**Pass:** `*`', ['ani > teh']],
  [
    'login ani@example.com passwordnya adalah Kopi123',
    'login *@example.com passwordnya adalah *',
    ['ani@example.com > Kopi123'],
  ],
  ['ani[at]example[.]com:teh', '*@example.com:*', ['ani@example.com > teh']],
  ['ani@example.com | Kopi123', '*@example.com:*', ['ani@example.com > Kopi123']],
  [
    'vpn https://vpn.example.com:8443/masuk:ani:teh:manis',
    'vpn vpn.example.com *:*',
    ['vpn.example.com > ani > teh:manis'],
  ],
  ['https://example.net:ani@example.com:teh', 'example.net *@example.com:*', ['example.net > ani@example.com > teh']],
  [
    'https://example.net/masuk ani@example.com:teh',
    'example.net *@example.com:*',
    ['example.net > ani@example.com > teh'],
  ],
  ['https://example.net | ani | Kopi123', 'example.net *:*', ['example.net > ani > Kopi123']],
  [
    'ani:Kopi123\nbudi:rahasia\ncitra:Susu456\nHarga:500',
    '*:*\n*:*\n*:*\nHarga:500',
    ['ani > Kopi123', 'budi > rahasia', 'citra > Susu456'],
  ],
  [
    'budi:rahasia\r\nani@example.com:teh\r\nKota:Bogor',
    '*:*\r\n*@example.com:*\r\nKota:Bogor',
    ['budi > rahasia', 'ani@example.com > teh'],
  ],
  [
    'URL: https://example.net/a?b=1\nUsername: ani\nPassword: teh manis\n\nHost: example.org\nLogin: budi\nPass: air',
    'URL: example.net\nUsername: *\nPassword: *\n\nHost: example.org\nLogin: *\nPass: *',
    ['example.net > ani > teh manis', 'example.org > budi > air'],
  ],
  [
    'Surel : ani@example.com | Kata sandi : teh | Situs : example.net',
    'Surel : *@example.com | Kata sandi : * | Situs : example.net',
    ['example.net > ani@example.com > teh'],
  ],
  [
    '[{"password":"t\\"eh","id":1,"email":"ani@example.com"},{"email":"budi@example.com"}]',
    '[{"password":"*","id":1,"email":"*@example.com"},{"email":"budi@example.com"}]',
    ['ani@example.com > t"eh'],
  ],
  [
    "INSERT INTO u (id, `email`, `password`) VALUES (1,'ani@example.com','t\\'e),h'),\n(2,'budi@example.com',NULL);",
    "INSERT INTO u (id, `email`, `password`) VALUES (1,'*@example.com','*'),\n(2,'budi@example.com',NULL);",
    ["ani@example.com > t'e),h"],
  ],
  [
    "CREATE TABLE u (user_login varchar(9), user_pass text);\nINSERT INTO u VALUES ('ani','teh');",
    "CREATE TABLE u (user_login varchar(9), user_pass text);\nINSERT INTO u VALUES ('*','*');",
    ['ani > teh'],
  ],
  [`(7,'ani@example.com','${MD5}','Bogor'),`, "(7,'*@example.com','*','Bogor'),", [`ani@example.com > ${MD5}`]],
  [
    'id,email,password,kota\n1,ani@example.com,"t,eh",Bogor\n2,budi@example.com,a,ir,Solo',
    'id,email,password,kota\n1,*@example.com,"*",Bogor\n2,*@example.com,*,Solo',
    ['ani@example.com > t,eh', 'budi@example.com > a,ir'],
  ],
  ['sandi\tsurel\nteh\tani@example.com', 'sandi\tsurel\n*\t*@example.com', ['ani@example.com > teh']],
  ['ani@example.com:Kopi123\ncoba (Kopi123) di VPN', '*@example.com:*\ncoba (*) di VPN', ['ani@example.com > Kopi123']],
  ['nama|email|kota\nAni|ani@example.com|Bogor', 'nama|email|kota\nAni|ani@example.com|*', []],
  ['Email ➜ ani@example.com\nPassword ➜ teh', 'Email ➜ *@example.com\nPassword ➜ *', ['ani@example.com > teh']],
  ['User - ani\nPassword - teh', 'User - *\nPassword - *', ['ani > teh']],
  ['𝗨𝘀𝗲𝗿: ani | 𝗞𝗮𝘁𝗮 𝗦𝗮𝗻𝗱𝗶: teh', '𝗨𝘀𝗲𝗿: * | 𝗞𝗮𝘁𝗮 𝗦𝗮𝗻𝗱𝗶: *', ['ani > teh']],
  ['Логин: ani\nПароль: teh', 'Логин: *\nПароль: *', ['ani > teh']],
  ['Login: admin:teh', 'Login: *:*', ['admin > teh']],
  ['Login: admin / Kopi123', 'Login: * / *', ['admin > Kopi123']],
  [
    'akun ani@example.com passwordnya P@ssw0rd! ya',
    'akun *@example.com passwordnya *',
    ['ani@example.com > P@ssw0rd!'],
  ],
  [
    'USER: ani\nPASS: teh\nURL: https://example.net/a',
    'USER: *\nPASS: *\nURL: example.net',
    ['example.net > ani > teh'],
  ],
  [
    "define( 'DB_USER', 'ani' );\ndefine( 'DB_PASSWORD', 'teh' );",
    "define( 'DB_USER', '*' );\ndefine( 'DB_PASSWORD', '*' );",
    ['ani > teh'],
  ],
  [
    "$db['username'] = 'ani';\n$db['password'] = 'teh';",
    "$db['username'] = '*';\n$db['password'] = '*';",
    ['ani > teh'],
  ],
  ['{"smtpUser":"ani","smtpPassword":"teh"}', '{"smtpUser":"*","smtpPassword":"*"}', ['ani > teh']],
  ['https://example.net/wp-login.php#admin@teh', 'example.net *:*', ['example.net > admin > teh']],
  [
    'https://example.net/wp-login.php#ani@example.com@K@pi123',
    'example.net *@example.com:*',
    ['example.net > ani@example.com > K@pi123'],
  ],
  ['192.0.2.5:3389@KANTOR\\ani;Kopi123', '192.0.2.5 *:*', ['192.0.2.5 > KANTOR\\ani > Kopi123']],
  [
    'https://example.net ani Kopi123\nhttps://example.org/login budi teh',
    'example.net *:*\nexample.org *:*',
    ['example.net > ani > Kopi123', 'example.org > budi > teh'],
  ],
  [
    'example.net|ani|Kopi123\nexample.org|budi|teh',
    'example.net *:*\nexample.org *:*',
    ['example.net > ani > Kopi123', 'example.org > budi > teh'],
  ],
  ['[email protected]:teh [email\u00a0protected]|air', '[email protected]:* [email\u00a0protected]|*', []],
  ['1\tani@example.com\tKopi123\tBogor', '1\t*@example.com\t*\tBogor', ['ani@example.com > Kopi123']],
  ['| 1 | ani@example.com | Kopi123 | Bogor |', '| 1 | *@example.com | * | Bogor |', ['ani@example.com > Kopi123']],
  ['1,ani1988,ani@example.com,Bogor', '1,*,ani@example.com,Bogor', []],
  [
    "INSERT INTO u VALUES (1,'ani','Kopi123','ani@example.com');",
    "INSERT INTO u VALUES (1,'ani','*','*@example.com');",
    ['ani@example.com > Kopi123'],
  ],
  [
    'email,kota,customer_password\nani@example.com,Bogor,teh',
    'email,kota,customer_password\n*@example.com,Bogor,*',
    ['ani@example.com > teh'],
  ],
  ...['\t', ' ', '|'].flatMap((gap) =>
    ['.example.com', 'example.com', '#HttpOnly_.example.com', 'localhost'].map((host) => {
      const start = [host, 'TRUE', '/', 'FALSE', '1900000000', 'sid', ''].join(gap);
      return [`${start}ani@example.com:Kue123`, `${start}*`, []];
    }),
  ),
  ['Cookie: sid=Kue123; b=Kue456\nAccept: a', 'Cookie: sid=*\nAccept: a', []],
  [
    '[{"value":"K\\"u}e","name":"sid","domain":".example.com"}]',
    '[{"value":"*","name":"sid","domain":".example.com"}]',
    [],
  ],
  ...[
    'Password -> ',
    'Password » ',
    '🔑 Password ➡️ ',
    'Password🔑: ',
    '[Password]: ',
    'Password (admin): ',
    'Password\u00a0:\u00a0',
    'Pass\u200bword: ',
    'Password.....: ',
    `PASSWORD${' '.repeat(60)}:${' '.repeat(60)}`,
    'Contraseña: ',
    'redisPassword: ',
    'PGPASSWORD=',
  ].map((label) => [`${label}teh`, `${label}*`, []]),
  ['Password - Kopi123', 'Password - *', []],
  ['https://ani:teh@example.com:8443/x', 'https://ani:*@example.com:8443/x', []],
])('%j is stored as %j', (raw, stored, taken) => {
  const { text, credentials, wasMasked } = sanitise(raw);
  expect([stars(text), credentials.map(summary), wasMasked]).toEqual([stored, taken, true]);
  expect(sanitise(text)).toMatchObject({ text, credentials: [], wasMasked: false });
});

test.each([
  'Harga:500\nStok:20\nKota:Bogor\nNote: hello',
  'ani:Kopi123',
  'Format: email:pass, url:login:pass:date',
  'Tulis ke admin@example.com: kami jawab besok',
  'admin@example.com | +62 21 555 0100 | www.example.com',
  'ani@example.com;budi@example.com',
  'git clone git@example.com:tim/proyek.git && scp a ani@example.com:/srv/a',
  'https://example.com:8443/a?t=12:30:45 https://example.org/web/https://example.com:80/ main.py:12:5',
  'color:red;\nwidth:100px;\nmargin:0px;',
  '192.0.2.1:8080\n192.0.2.2:8080\n192.0.2.3:8080',
  'user: string;\npassword: string;\nconst password = form.get("password");\nif (password == other) {}',
  'INSERT INTO users (email, password) VALUES (?, ?);',
  'sudo: PWD=/tmp ; USER=root\nthis.password = options.password;',
  'root:x:0:0:root:/root:/bin/sh\nbin:x:1:1::/bin:/bin/sh\nwww:x:2:2::/srv:/bin/sh',
  'jual@example.com | @penjual_uji',
  'Name, Email, Password\nCheap, fresh, private',
  'example.com|WordPress|6.4.2\nhttps://example.org|nginx|1.18.0-ubuntu\nexample.net|Bandung|Retail',
  'Settings -> Password -> Change\nPassword - Wikipedia\nPassword - the weakest link\nLogin » Register',
  'Last login: 12:30:45\nLogin: https://example.com\nAccount: arn:aws:iam\nLogin: email:pass',
  '{"forgotPassword":"Lupa?","name":"warna","value":"biru"}\nfields = ["password", "email"]\nexport PGPASSWORD={}',
  'https://example.com/a via Forum2026\nhttps://example.com/b fixes CVE-2024-3094\nhttps://example.com/login klik disini',
  'https://example.com/login#ani@example.org',
  '1\tani@example.com\tINV-2026-001\t081200000000\t2026-03-14T08:00:00Z\tfoto1.png\tJalan Uji 12',
  'email,nick,kota\nani@example.com,Ani88,Bogor',
  'Password reset: click the link. In the first pass: we read every line.',
])('%j is left alone', (text) => {
  expect(sanitise(text)).toMatchObject({ text, credentials: [], wasMasked: false });
});

test.each([
  ['ani@example.com:teh', ['Email addresses', 'Passwords']],
  ['WA 0812-0000-0000', ['Phone numbers']],
  ['call +44 20 7946 0000', ['Phone numbers']],
  ['08.12.2026 10, 0800', []],
  ['NIK 3171014101900001', ['Government issued IDs']],
  ['3171013002900001 9971010101900001', []],
  ['01.234.567.8-901.234', ['Tax IDs']],
  ['NPWP: 0012345678901234', ['Tax IDs']],
  ['4000000000000002|12|29|123', ['Credit cards']],
  ['4000000000000003', []],
])('%j holds %j', (text, dataClasses) => {
  expect(sanitise(text).dataClasses).toEqual(dataClasses);
});

const forms = [
  (password) => `ani@example.com:${password}`,
  (password) => `- akun baru ani@example.com|${password}`,
  (password) => `https://example.net/masuk:ani:${password}`,
  (password) => `android://YQ==@com.example.dompet/:ani@example.com:${password}`,
  (password) => `Host: example.net\nUser: ani\nPassword: ${password}`,
  (password) => `email: ani@example.com sandi: ${password}`,
  (password) => `Password: ${password}`,
  (password) => JSON.stringify({ email: 'ani@example.com', password }, null, 1),
  (password) => `email,password,kota\nani@example.com,"${password.replaceAll('"', '""')}",Bogor`,
  (password) => `INSERT INTO u (email, pass) VALUES ('ani@example.com', '${password.replace(/['\\]/g, '\\$&')}');`,
];
const planted = fc
  .tuple(fc.constantFrom(...forms), fc.string({ maxLength: 8 }))
  .map(([form, middle]) => form(`Zq7${middle}Xw9`));
const prose = fc.constantFrom('', 'Dijual murah', 'Harga:500', 'lihat https://example.org/a', 'NIK 3171014101900001');

test('no part of a planted password survives, and masking again changes nothing', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.oneof(planted, prose), { maxLength: 6 }),
      fc.constantFrom('\n', '\r\n', '\n\n'),
      (parts, gap) => {
        const { text } = sanitise(parts.join(gap));
        expect(text).not.toMatch(/Zq7|Xw9/);
        expect(sanitise(text)).toMatchObject({ text, credentials: [] });
      },
    ),
    { numRuns: 500 },
  );
});
