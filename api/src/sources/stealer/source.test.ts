import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { storable } from '#core/intel/storable.ts';
import { folderOf, lines, parseFile, zipOf } from '#test/fixtures.ts';
import { stealerFamilies, stealerLog } from '#test/stealer-logs.ts';
import { source } from './source.ts';

const read = (content) => parseFile(source, content);
const deviceOf = async (files) => (await read(zipOf(files))).items[0];
const pairsOf = ({ credentials }) => credentials.map(({ login, password }) => [login, password]);
const mapValues = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text)]));
const block = (url, login, password) => `URL: ${url}\nUsername: ${login}\nPassword: ${password}\n\n`;
const SITE = 'https://example.com/';
const RAR = Buffer.from('526172211a0700', 'hex');

function withWrongChecksums(zip) {
  const damaged = Buffer.from(zip);
  const directory = damaged.readUInt32LE(damaged.length - 6);
  for (let at = directory; at >= 0; at = damaged.indexOf('PK\x01\x02', at + 1, 'latin1')) damaged[at + 16] ^= 1;
  return damaged;
}

describe.each(stealerFamilies)('%s', (family) => {
  const files = stealerLog(family);

  test('a log is one device with its logins', async () => {
    const { items, rejections } = await read(zipOf(files));
    expect(rejections).toEqual([]);
    expect(items).toMatchObject([{ kind: 'device', happenedAt: new Date('2024-07-04T10:43:07Z') }]);
    expect(items[0].data).toEqual({
      name: 'DESKTOP-UJI01',
      userName: 'budi',
      hardwareId: '0a1b2c3d-0000-4000-8000-00000000c0de',
      system: 'Windows 10 Pro',
      ip: '192.0.2.10',
      country: 'ID',
      family,
      isDated: true,
      cookieHosts: ['example.com', 'mail.example.org'],
    });
    expect(items[0].credentials).toEqual([
      {
        login: 'budi@example.com',
        isEmail: true,
        password: 'kopi:susu 7',
        secretKind: 'plaintext',
        url: 'https://vpn.example.com/masuk',
        webHost: 'vpn.example.com',
      },
    ]);
  });

  test('it is the same record however it is packed and saved', async () => {
    const clean = await read(zipOf(files));
    for (const content of [
      folderOf(files),
      folderOf({ 'a.zip': zipOf(files) }),
      zipOf({ 'paket/a.bin': zipOf(stealerLog(family, { folder: 'lain' })) }),
      gzipSync(zipOf(stealerLog(family, { folder: '../../x' }))),
      zipOf(
        Object.fromEntries(Object.entries(files).map(([name, text]) => [`log\\${name.replaceAll('/', '\\')}`, text])),
      ),
      zipOf(mapValues(files, (text) => iconv.encode(text, 'utf-16le', { addBOM: true }))),
      zipOf(mapValues(files, (text) => text.replace(/\r?\n/g, ' \r\r\n'))),
    ])
      expect(await read(content)).toEqual(clean);
  });

  test('its identity follows the machine and the infection, and no password', async () => {
    const identityOf = async (changes) => (await deviceOf(stealerLog(family, changes))).identity;
    const identity = await identityOf({});
    expect(await identityOf({ logins: [[SITE, 'lain', 'lain']] })).toBe(identity);
    expect(await identityOf({ infectedAt: new Date('2024-09-01') })).not.toBe(identity);
    expect(await identityOf({ name: 'DESKTOP-UJI02' })).not.toBe(identity);
  });

  test('any password comes back as it was typed', async () => {
    const password = fc
      .tuple(fc.constantFrom('', ' ', '  ', 'Password: ', '=====', ':'), fc.string({ unit: 'grapheme', minLength: 1 }))
      .map((parts) => parts.join(''))
      .filter((text) => text.trim() !== '');
    await fc.assert(
      fc.asyncProperty(fc.array(password, { minLength: 1, maxLength: 20 }), async (passwords) => {
        const logins = passwords.map((each, index) => [SITE, `staf${index}`, each]);
        expect(pairsOf(await deviceOf(stealerLog(family, { logins })))).toEqual(logins.map((each) => each.slice(1)));
      }),
      { numRuns: 10 },
    );
  });
});

describe('the system file', () => {
  const withFacts = (facts, folder = 'log') => deviceOf({ [`${folder}/System.txt`]: `HWID: A1\n${facts}` });
  const [REDLINE, VIDAR] = [
    'Build ID: a\nFileLocation: b\nOperation System: c\n',
    'Work Dir: In memory\nVideoCard: a\n',
  ];

  test.each([
    ['Date: 03/04/2024 10:00:00', undefined],
    ['Date: 3/4/2024 1:00:00 PM', undefined],
    [`${REDLINE}Log date: 03/04/2024 10:00:00`, undefined],
    [`${REDLINE}Log date: 3/4/2024 12:05:00 AM`, '2024-03-04T00:05'],
    [`${REDLINE}Log date: 13/4/2024 12:05:00 PM`, '2024-04-13T12:05'],
    [`${REDLINE}Log date: 03.04.2024 10:00:00`, '2024-04-03T10:00'],
    [`${VIDAR}Date: 3/4/2024 10:0:0\nTimeZone: 4294967292`, '2024-04-03T14:00'],
    ['Date: 04/13/2024 10:00', '2024-04-13T10:00'],
    ['Date: 04/04/2024', '2024-04-04T00:00'],
    ['Date: Sat Jul 06 3:43:00 2024', '2024-07-06T03:43'],
    ['Local Date: 03.04.2024 10:00:00\nTime Zone: UTC+5:30', '2024-04-03T04:30'],
    ['Local Date: 01.01.2020 00:00:00\nTime: 03.04.2024 13:00:00 (sig:1712138400.ab)', '2024-04-03T10:00'],
    ['Last seen: Wed Apr 03 2024 12:00:00 GMT+0200 (Central European Summer Time)', '2024-04-03T10:00'],
    ['Date: 31.02.2024', undefined],
    ['Date: 01.01.2999', undefined],
    ['Install Date: 23.02.2024 11:01:58', undefined],
  ])('%j is dated %s', async (facts, expected) => {
    const { data, happenedAt } = await withFacts(facts);
    expect(data.isDated ? happenedAt.toISOString().slice(0, 16) : undefined).toBe(expected);
  });

  test.each([
    ['Country: United States (US)', 'log', 'US'],
    ['Country: Jerman', 'log', 'DE'],
    ['Country: UK', 'log', 'GB'],
    ['IP info: MY 192.0.2.1', 'log', 'MY'],
    ['Country: UNKNOWN', '[SG]192.0.2.1', 'SG'],
    ['', 'ID[A1] [2024-04-03]', 'ID'],
    ['', 'TH_192.0.2.1_2024', 'TH'],
    ['Country: ZZ', 'IT_laptop', undefined],
  ])('%j in the folder %s is in %s', async (facts, folder, country) => {
    expect((await withFacts(facts, folder)).data.country).toBe(country);
  });

  test('a time in the name of the folder dates a log that cannot, without making it another', async () => {
    const [plain, named] = [
      await withFacts('Date: 3/4/2024'),
      await withFacts('Date: 3/4/2024', 'ID[A1] [2024-04-03T10_00_00.1]'),
    ];
    expect(named).toMatchObject({ identity: plain.identity, happenedAt: new Date('2024-04-03T10:00:00Z') });
  });
});

describe('logins', () => {
  test('each odd entry is kept for what it is, or rejected by its line', async () => {
    const { items, rejections } = await read(
      [
        block('android://aGFzaA==@com.example.dompet/', 'Sari@Example.com', 'a'),
        block('192.0.2.5:21', 'ftp', 'b'),
        block('UNKNOWN', 'outlook@example.com', 'c'),
        block(SITE, 'budi', 'UNKNOWN'),
        block(SITE, 'UNKNOWN', 'd'),
        block(SITE, '', ''),
        block('chrome-extension://abc/', 'dompet', 'e'),
        block('oauth://accounts.example.com/', 'budi', 'token'),
        block(SITE, 'budi@example.com:tertempel', 'f'),
        block(SITE, 'budi', 'x'.repeat(5000)),
        `URL:${SITE}\nUSR:rapat\nPWD: g\n`,
        `URL: https://penjual.example\n=====\nLogin: tanpa-situs\nPassword: h\n`,
        `URL: ${SITE}\nLogin: terpotong`,
      ].join(''),
    );
    expect(
      items[0].credentials.map((each) => [each.appPackage ?? each.webHost, each.login, each.password, each.secretKind]),
    ).toEqual([
      ['com.example.dompet', 'sari@example.com', 'a', 'plaintext'],
      ['192.0.2.5', 'ftp', 'b', 'plaintext'],
      [undefined, 'outlook@example.com', 'c', 'plaintext'],
      ['example.com', 'budi', '', 'none'],
      ['example.com', 'rapat', ' g', 'plaintext'],
      [undefined, 'tanpa-situs', 'h', 'plaintext'],
    ]);
    expect(rejections.map(({ position, reason }) => `${position} ${reason}`)).toEqual([
      '17 no_login',
      '25 not_a_login',
      '29 not_a_login',
      '33 bad_login',
      '37 too_long',
      '48 no_password',
    ]);
  });

  test.each(
    ['URL USER PASS', 'USER PASS URL', 'USER URL PASS'].flatMap((order) =>
      ['', '\n', '===\n'].map((gap) => [order, gap]),
    ),
  )('blocks in the order %s with %j between them keep their sites', async (order, gap) => {
    const blockOf = (name) =>
      order
        .replaceAll(' ', '\n')
        .replace(/\w+/g, (label) => `${label}: ${label === 'URL' ? `https://${name}.example` : name}`);
    const { items } = await read(['a', 'b', 'c'].map((name) => `${blockOf(name)}\n`).join(gap));
    expect(items[0].credentials.map(({ webHost, login, password }) => `${webHost} ${login} ${password}`)).toEqual([
      'a.example a a',
      'b.example b b',
      'c.example c c',
    ]);
  });

  test("cookies, cards, forms, wallets and the victim's own files are in no record", async () => {
    const secret = block(SITE, 'RAHASIA', 'RAHASIA');
    const logins = [
      [SITE, '4111 1111 1111 1111', 'RAHASIA'],
      [SITE, 'budi', '4111111111111111'],
      [SITE, '198001012005011001', 'nip'],
    ];
    const { items, rejections } = await read(
      zipOf({
        ...stealerLog('RedLine', { logins, cookieValue: 'RAHASIA' }),
        ...stealerLog('Vidar', { folder: 'FileGrabber/Desktop', name: 'RAHASIA' }),
        'Autofills/passwords.txt': secret,
        'Wallets/Uji/passwords.txt': secret,
        'CreditCards/Chrome.txt': secret,
        'Discord/Tokens.txt': secret,
        'Files/a.zip': 'rusak',
      }),
    );
    expect([items.length, rejections]).toEqual([1, []]);
    const stored = { ...items[0], credentials: items[0].credentials.map(storable) };
    expect(JSON.stringify(stored)).not.toMatch(/RAHASIA|4111/);
    expect(pairsOf(stored)).toEqual([
      ['••••••••1111', ''],
      ['budi', ''],
      ['198001012005011001', 'nip'],
    ]);
  });

  test('cookie hosts are normalised, distinct and bounded', async () => {
    const hostsOf = async (cookieHosts) => (await deviceOf(stealerLog('StealC', { cookieHosts }))).data.cookieHosts;
    expect(await hostsOf(['Example.COM', 'example.com', 'bücher.example', '192.0.2.1', '<b>'])).toEqual([
      '192.0.2.1',
      'example.com',
      'xn--bcher-kva.example',
    ]);
    expect(await hostsOf(lines(2100, (n) => `h${n}.example.com`).split('\n'))).toHaveLength(2000);
  });

  test('a passwords file alone is an undated device, known by its accounts and not their passwords', async () => {
    const [first, repacked, other] = await Promise.all(
      [block(SITE, 'budi', 'a'), gzipSync(block(SITE, 'budi', 'b')), block(SITE, 'sari', 'a')].map(
        async (file) => (await read(file)).items[0],
      ),
    );
    expect(first.data).toEqual({ isDated: false, cookieHosts: [] });
    expect(repacked.identity).toBe(first.identity);
    expect(other.identity).not.toBe(first.identity);
  });

  test('any text in place of a file gives records or a stated failure', async () => {
    const line = fc.tuple(
      fc.constantFrom('URL:', 'USER: ', 'PASS: ', 'HWID: ', 'Date: ', 'IP: ', 'Country: ', 'UTC: ', ''),
      fc.string({ unit: 'binary' }),
    );
    const text = fc
      .array(line, { maxLength: 30, size: 'max' })
      .map((all) => all.map((parts) => parts.join('')).join('\n'));
    await fc.assert(
      fc.asyncProperty(text, async (content) => {
        const { items, failure } = await read(
          zipOf({ 'System.txt': `HWID: A1\n${content}`, 'Passwords.txt': content, 'Cookies.txt': content }),
        );
        if (failure) expect(failure).toMatch(/no stealer log/);
        else expect(items[0].happenedAt.getTime()).toBeGreaterThan(0);
      }),
      { numRuns: 40 },
    );
  });
});

describe('packs', () => {
  const log = (name, folder) => stealerLog('Lumma', { name, folder, logins: [[SITE, name, 'x']] });
  const namesOf = ({ items }) =>
    items.map(({ data, credentials }) => [data.name, ...credentials.map(({ login }) => login)]);

  test("logs are not merged under a seller's files, nor when they lack a system file", async () => {
    const pack = {
      'info.txt': 'Telegram: t.example\nCountry: ID',
      'password.txt': 'sandi arsip',
      ...log('a', 'Files/Chrome'),
      ...log('b', 'ID/b'),
      'c/Passwords.txt': block(SITE, 'c', 'x'),
      'c/Edge/Default/Passwords.txt': block(SITE, 'c2', 'x'),
      'lepas/d passwords.txt': block(SITE, 'd', 'x'),
      'lepas/e passwords.txt': block(SITE, 'e', 'x'),
    };
    expect(namesOf(await read(zipOf(pack)))).toEqual([
      ['a', 'a'],
      ['b', 'b'],
      [undefined, 'c', 'c2'],
      [undefined, 'd'],
      [undefined, 'e'],
    ]);
  });

  test.each([zipOf, folderOf])('a bad log or inner archive is rejected, and the rest is read', async (pack) => {
    const result = await read(
      pack({
        '1.zip': zipOf(log('a')).subarray(0, 200),
        '2.zip': withWrongChecksums(zipOf(log('b'))),
        '3.rar': RAR,
        '4.zip': zipOf(log('c')),
        '5/Passwords.txt': Buffer.alloc(100),
        '6/Passwords.txt': lines(50_001, (n) => `USER: u${n}\nPASS: x`),
      }),
    );
    expect([result.failure, namesOf(result)]).toEqual([undefined, [['c', 'c']]]);
    expect(result.rejections.map(({ file, position, reason }) => `${file} ${position} ${reason}`)).toEqual([
      'input/1.zip 0 bad_archive',
      'input/2.zip 0 bad_archive',
      'input/3.rar 0 other_archive',
      'input/5/Passwords.txt 0 not_text',
      'input/6/Passwords.txt 0 log_too_large',
    ]);
  });

  test.each([
    ['a damaged outer zip', () => withWrongChecksums(zipOf(log('a'))), /wrong checksum/],
    ['a damaged zip of sound zips', () => withWrongChecksums(zipOf({ 'a.zip': zipOf(log('a')) })), /wrong checksum/],
    ['deep nesting', () => zipOf({ a: zipOf({ b: zipOf({ c: zipOf(log('a')) }) }) }), /nested more than 3/],
    [
      'an inner zip that expands too far',
      () => folderOf({ 'a.zip': zipOf({ 'Cookies.txt': Buffer.alloc(65 * 2 ** 20, 'x') }) }),
      /expands/,
    ],
    ['a RAR archive', () => RAR, /RAR archive; unpack it/],
    ['a combo list', () => 'budi@example.com:x\n', /no stealer log/],
  ])('%s fails the import', async (_name, make, cause) => {
    expect((await read(make())).failure).toMatch(cause);
  });
});
