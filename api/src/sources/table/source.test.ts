import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { utils, write } from 'xlsx';
import { readFile } from '#core/ingest/read-file.ts';
import { lines, parseFile, writeInput, zipOf } from '#test/fixtures.ts';
import { createSandbox } from '#test/sandbox.ts';
import { source } from './source.ts';

const [A, B] = ['a@example.com', 'b@example.com'];
const MD5 = 'ab'.repeat(16);

/** Each credential as its login and password, then each rejection, then any failure. */
async function read(content, columns) {
  const { items, rejections, failure } = await parseFile(source, content, { columns });
  return [
    ...items.map(({ login, password, webHost }) => (webHost ? [login, password, webHost] : [login, password])),
    ...rejections.map(({ file, position, reason }) => [file, position, reason].join(' ').trim()),
    ...(failure ? [failure] : []),
  ];
}

function workbook(sheets, bookType = 'xlsx') {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  return write(book, { type: 'buffer', bookType });
}

describe('delimited text', () => {
  const text = `id,Email,Kata Sandi\r\n1,${A},café  €5\r\n2,${B},999999990000000017\r\n`;

  test.each([
    ['commas', text],
    ['a byte-order mark', `\uFEFF${text.replace(/^\w+,/gm, '')}`],
    ['UTF-16 and tabs', iconv.encode(text.replaceAll(',', '\t'), 'utf-16le', { addBOM: true })],
    ['Windows-1252 and semicolons', iconv.encode(text.replaceAll(',', ';'), 'windows-1252')],
    ['spaces around bars', text.replaceAll(',', ' | ')],
    ['a sep= line', `sep=~\n${text.replaceAll(',', '~')}`],
    ['every cell quoted', text.replace(/[^,\r\n]+/g, '"$&"')],
    ['empty rows', text.replaceAll('\n', '\n,,\n\n')],
    ['gzip', gzipSync(text)],
    ['zip', zipOf({ 'dump/users.csv': text })],
  ])('reads a file with %s', async (_name, content) => {
    expect(await read(content)).toEqual([
      [A, 'café  €5'],
      [B, '999999990000000017'],
    ]);
  });

  test('a stray quote in a password swallows no row', async () => {
    const passwords = ['"buka', 'te"ngah', 'tutup"', '"a"b', '"', "'=1"];
    const rows = passwords.map((password, index) => [`u${index}@example.com`, password]);
    expect(await read(`email,password\n${rows.join('\n')}`)).toEqual(rows);
    expect(await read(`email,password\n"${A}","a\\"b,c"`)).toEqual([[A, 'a"b,c']]);
  });

  test('cells of several lines are read across the whole of a long file, which is numbered by line', async () => {
    const body = lines(3000, (n) => `u${n}@example.com,"Jl. ""Uji""\nRT 1, RW 2\n",s${n}`);
    const result = await read(`email,alamat,password\n${body}\nrusak,,x`);
    expect(result).toEqual([
      ...Array.from({ length: 3000 }, (_, n) => [`u${n + 1}@example.com`, `s${n + 1}`]),
      '9002 not_an_address',
    ]);
  });

  test('whatever a writer quotes comes back exactly, in any order of columns', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab1é "\\,;|\t@:\''), maxLength: 12 });
    const table = fc.record({
      rows: fc.array(
        fc.tuple(
          cell.filter((each) => each.trim() !== ''),
          cell,
        ),
        { minLength: 1, maxLength: 8 },
      ),
      order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
    });
    await fc.assert(
      fc.asyncProperty(table, async ({ rows, order, delimiter }) => {
        const quoted = (each) =>
          /["\n]/.test(each) || each.includes(delimiter) ? `"${each.replaceAll('"', '""')}"` : each;
        const body = rows.map(([password, note], index) => [
          `u${index}@example.com`,
          password,
          note.replace('a', '\n'),
        ]);
        const written = [['email', 'password', 'note'], ...body].map((row) =>
          order.map((at) => quoted(row[at])).join(delimiter),
        );
        expect(await read(written.join('\n'))).toEqual(body.map((row) => row.slice(0, 2)));
      }),
      { numRuns: 150 },
    );
  });
});

describe('columns', () => {
  test.each([
    [
      'an address before a user name',
      `username,surel,sandi\nbudi,${A},x\nsari,NULL,y`,
      [
        [A, 'x'],
        ['sari', 'y'],
      ],
    ],
    [
      'a password, or else its hash and salt',
      `email,hash,salt,password\n${A},${MD5},s1,x\n${B},${MD5},s2,`,
      [
        [A, 'x'],
        [B, `${MD5}:s2`],
      ],
    ],
    [
      'a login URL, and no home page',
      `url,user_login,user_pass,website\nexample.org,budi,x,example.net`,
      [['budi', 'x', 'example.org']],
    ],
    ['addresses under an unknown name', `nama,correo,password\nBudi,${A},x`, [[A, 'x']]],
    ['a title', `Data bocor, 2024\nemail;password\n${A};x`, [[A, 'x'], '1 banner']],
    [
      'no header',
      `${A};password\n${B};email`,
      [
        [A, 'password'],
        [B, 'email'],
      ],
    ],
    ['no header, and a hash', `1,Budi Uji,${MD5},${A}`, [[A, MD5]]],
    ['no header, and a URL', `https://example.org/in\t${A}\tx`, [[A, 'x', 'example.org']]],
    ['a row that looks like a header', `${A},x\nuser,password\n${B},y`, [[A, 'x'], [B, 'y'], '2 banner']],
    [
      'only addresses',
      `${A}\n${B}`,
      [
        [A, ''],
        [B, ''],
      ],
    ],
  ])('are told with %s', async (_name, content, expected) => {
    expect(await read(content)).toEqual(expected);
  });

  test('an address with no password is an exposure of its own kind', async () => {
    const { items } = await parseFile(source, `email,password\n${A},\n${A},NULL\n${A},\\N\n${A}\n${A},${MD5}`);
    expect(items.map(({ password, secretKind }) => password + secretKind)).toEqual([
      'none',
      'none',
      'none',
      'none',
      `${MD5}md5`,
    ]);
  });

  test.each([
    [`Akun,Kunci,pass\nbudi,x,y`, { login: 'akun', password: 'KUNCI' }],
    [`login,pass,pwd\nbudi,y,x`, { password: 'c' }],
    [`2,budi,x`, { login: '2', password: '3', url: '' }],
    [`password,username\nbudi,x`, { login: 'A', password: 'B' }],
  ])('of %j can be chosen', async (content, columns) => {
    expect(await read(content, columns)).toEqual([['budi', 'x']]);
  });

  test.each([
    [
      `id,email,pass\n1,${A},RAHASIA`,
      { password: 'kunci' },
      /no column "kunci" for password; the columns are A "id", B "email", C "pass"$/,
    ],
    [`${A},RAHASIA`, { password: 'D' }, /no column "D".*A to B$/],
    ['RAHASIA,password', { login: 'akun', password: 'password' }, /no column "akun".*A to B$/],
    [`${A},RAHASIA`, { login: 'B', password: '2' }, /column B was chosen for two fields/],
    [`${A},RAHASIA`, { sandi: 'B' }, /"sandi" is not a field; use email, login, password, url/],
    ['budi,RAHASIA\nuser,RAHASIA\nRAHASIA,email', {}, /choose the email or login column; no header/],
    [`${A},budi,RAHASIA`, {}, /choose the password column/],
    [`${A},Budi RAHASIA`, {}, /choose the password column/],
    [`email,pass,pwd\n${A},x,RAHASIA`, {}, /columns B and C could both be the password/],
    [`login,password\nRAHASIA,${A}`, {}, /swapped/],
    [`login,password\n${MD5},RAHASIA`, {}, /swapped/],
    ['email,password\nRAHASIA,x', {}, /holds no addresses/],
    ['email,password\n', {}, /no rows below the header/],
    ['login,pass\nbudi,x\npass,login\nRAHASIA,sari', {}, /row 3 is the header of another table/],
  ])('of %j with %j are refused, and no cell is shown', async (content, columns, cause) => {
    const result = await read(content, columns);
    expect(result).toEqual([expect.stringMatching(cause)]);
    expect(result[0]).not.toMatch(/RAHASIA|example/);
  });

  test('a row whose cells may have moved is rejected', async () => {
    const rows = [
      '1,budi,x',
      '2,a,b,c',
      'sandi,x',
      `3,sandi,${A}`,
      `4,${MD5},x`,
      'id,login,password',
      '5,sari,',
      `6,a,${'x'.repeat(70_000)}`,
      '7,dewi,y',
    ];
    expect(await read(`id,login,password\n${rows.join('\n')}`)).toEqual([
      ['budi', 'x'],
      ['dewi', 'y'],
      '3 cell_count',
      '4 cell_count',
      '5 swapped',
      '6 swapped',
      '7 banner',
      '8 no_password',
      '9 long_row',
    ]);
  });

  test('other columns are reported if they hold anything, and never kept', async () => {
    await using sandbox = await createSandbox();
    const names = 'Nama Lengkap,No. HP,tgl_lahir,Alamat,Jenis Kelamin,last_ip,NIK,NPWP,card_number,No Rekening'.split(
      ',',
    );
    async function classesOf(value) {
      const path = writeInput(
        sandbox,
        'dump',
        `email,username,password,${names}\n${A},${value},${value},${names.map(() => value)}`,
      );
      const [{ items, dataClasses }] = await Array.fromAsync(readFile(source, { path, label: 'dump' }));
      expect(Object.keys(items[0])).toEqual(['login', 'isEmail', 'password', 'secretKind']);
      return dataClasses;
    }
    expect(await classesOf('NULL')).toEqual(['Email addresses']);
    expect(await classesOf('isi')).toEqual([
      'Email addresses',
      'Usernames',
      'Passwords',
      'Names',
      'Phone numbers',
      'Dates of birth',
      'Physical addresses',
      'Genders',
      'IP addresses',
      'Government issued IDs',
      'Tax IDs',
      'Credit cards',
      'Bank account numbers',
    ]);
  });

  test('a file with no accounts is rejected beside one that has them', async () => {
    const zip = zipOf({ 'baca.txt': 'Selamat menikmati', 'users.csv': `email,pass\n${A},x` });
    expect(await read(zip)).toEqual([[A, 'x'], 'input/baca.txt 0 no_columns']);
  });
});

describe('an unusual header', () => {
  test.each(['customer_password', 'passwd_md5', 'Contraseña', 'userPwd', 'Пароль', 'member_pass'])(
    '%s names the passwords',
    async (name) => {
      expect(await read(`email,password_hint,${name}\n${A},kucing,teh`)).toEqual([[A, 'teh']]);
      expect(await read(`username,${name}\nbudi,teh`)).toEqual([['budi', 'teh']]);
    },
  );

  test.each(['password_hint', 'password_changed_at', 'passport', 'has_password', 'boarding_pass'])(
    '%s does not',
    async (name) => {
      expect(await read(`email,${name}\n${A},2026-03-14\n${B},ya`)).toEqual([
        [A, ''],
        [B, ''],
      ]);
    },
  );

  test.each(['Kopi123', MD5])('above cells such as %s has to be chosen', async (secret) => {
    const text = `email,kota,rahasia\n${A},Bogor,${secret}\n${B},Solo,teh`;
    expect(await read(text)).toEqual([expect.stringContaining('choose the password column')]);
    expect(await read(text, { password: 'rahasia' })).toEqual([
      [A, secret],
      [B, 'teh'],
    ]);
    expect(await read(text, { email: 'email' })).toEqual([
      [A, ''],
      [B, ''],
    ]);
  });
});

describe('workbooks', () => {
  test.each(['xlsx', 'xls'])(
    '%s keeps each password as typed, and rejects one that Excel has changed',
    async (bookType) => {
      const typed = ['  dua  spasi ', 'e\u0301\u200b\u00a0x', 'mailto:x', '007', "'=1", '999999990000000017'];
      const changed = [1e17, { t: 'n', v: 45000, z: 'd-mmm' }, { t: 'e', v: 0x1d }];
      const Data = [['Email', 'Password'], ...[...typed, 123456, ...changed].map((cell) => [` ${A}\u200b`, cell])];
      const file = workbook({ Sampul: [['Data bocor']], Data }, bookType);
      expect(await read(bookType === 'xls' ? file : zipOf({ 'a.xlsx': file }))).toEqual([
        ...[...typed, '123456'].map((password) => [A, password]),
        expect.stringMatching(/\b0 no_columns$/),
        ...[9, 10, 11].map((row) => expect.stringContaining(`${row} bad_cell`)),
      ]);
    },
  );

  test('one that is too large says to save it as CSV, and a damaged one says so', async () => {
    const large = zipOf({ '[Content_Types].xml': '<Types/>', 'xl/workbook.xml': Buffer.alloc(33 * 2 ** 20, ' ') });
    expect(await read(large)).toEqual([expect.stringMatching(/too large to read; save it as CSV/)]);
    expect(await read(workbook({ Data: [['Email'], [A]] }, 'xls').subarray(0, 700))).toEqual([
      expect.stringMatching(/damaged/),
    ]);
  });
});
