import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { folderOf, writeInput, zipOf } from '#test/fixtures.ts';
import { createSandbox } from '#test/sandbox.ts';
import { readStart } from './input-file.ts';
import { measureInput, openInput } from './open-input.ts';
import { textOf } from './text-of.ts';
import { unpackedFiles } from './unpack.ts';

const sandbox = await createSandbox();
afterAll(() => sandbox[Symbol.asyncDispose]());
let count = 0;
const written = (content) => writeInput(sandbox, `input${count++}`, content);
const wholeText = async (file) => (await Array.fromAsync(textOf(file))).join('');

async function contentsOf(where) {
  using input = await openInput(where, 'input');
  const found = [];
  for await (const file of unpackedFiles(input.files)) found.push([file.name, await wholeText(file)]);
  return found;
}

/** Changes the first entry's record in a zip's directory. */
function patched(zip, change) {
  change(zip.subarray(zip.readUInt32LE(zip.length - 6)));
  return zip;
}

test('a folder is read in order, through its archives, without clutter, hidden folders or links', async () => {
  const folder = written(
    folderOf({
      'b.txt': 'b',
      'a/z.zip': zipOf({ 'c.gz': gzipSync('c'), '__MACOSX/c': 'x' }),
      '.git/d': 'x',
      '.DS_Store': 'x',
      kosong: '',
    }),
  );
  symlinkSync(written('di luar'), path.join(folder, 'tautan.txt'));
  symlinkSync(folder, path.join(folder, 'putaran'));
  expect(await contentsOf(folder)).toEqual([
    ['a/z.zip/c.gz', 'c'],
    ['b.txt', 'b'],
  ]);
});

test('names and links in a zip are only labels and text, and nothing is written', async () => {
  const outside = written('di luar');
  const zip = zipOf({ tautan: outside, '../naik': 'a', '/akar': 'b', 'c\x1b[2J\n': 'c' });
  const file = written(patched(zip, (record) => record.writeUInt32LE(0o120777 * 2 ** 16, 38)));
  const listing = () => readdirSync(path.dirname(file), { recursive: true });
  const before = listing();
  expect(await contentsOf(file)).toEqual([
    ['tautan', outside],
    ['../naik', 'a'],
    ['akar', 'b'],
    ['c?[2J?', 'c'],
  ]);
  expect(listing()).toEqual(before);
  expect(readdirSync(path.join(file, '../..'))).not.toContain('naik');
});

test.each([folderOf, zipOf])('a file reaches only what is beside or below it', async (pack) => {
  using input = await openInput(written(pack({ 'a/daftar': 'x', 'a/foto/1': 'foto', 'a/.env': 'x', luar: 'x' })));
  const list = input.files.find(({ name }) => name === 'a/daftar');
  expect(await wholeText(await list.beside('./foto\\1'))).toBe('foto');
  for (const name of ['../luar', 'foto/../../luar', '/luar', '.env', 'foto', 'hilang', ''])
    expect(await list.beside(name)).toBeUndefined();
});

test('a link on disk is not reached from beside it', async () => {
  const folder = written(folderOf({ daftar: 'x' }));
  symlinkSync(written(folderOf({ rahasia: 'x' })), path.join(folder, 'tautan'));
  using input = await openInput(folder);
  expect(await input.files[0].beside('tautan/rahasia')).toBeUndefined();
});

test('looking at the start of a file again and again uses up the allowance', async () => {
  using input = await openInput(written(zipOf({ besar: Buffer.alloc(9 * 2 ** 20) })));
  const look = async () => {
    for (let times = 0; times < 9; times++) await readStart(input.files[0], 8 * 2 ** 20);
  };
  await expect(look()).rejects.toThrow(/expands to over 200 times/);
});

test("a folder's version changes with any file in it", async () => {
  const folder = written(folderOf({ 'a/b': 'x' }));
  const before = await measureInput(folder);
  expect(await measureInput(folder)).toEqual({ size: 1, version: before.version });
  writeFileSync(path.join(folder, 'a/b'), 'xy');
  expect((await measureInput(folder)).version).not.toBe(before.version);
});

test('a missing path and an empty folder are named as such', async () => {
  const folder = `${written('')}.kosong`;
  await expect(openInput(folder)).rejects.toThrow(/no such file/);
  mkdirSync(folder);
  await expect(openInput(folder)).rejects.toThrow(/no files/);
});

const crowded = zipOf({ a: 'x' });
crowded.writeUInt16LE(50_001, crowded.length - 12);

test.each([
  ['too many entries', crowded, /over 50000 entries/],
  ['a name without end', zipOf({ ['a/'.repeat(600)]: 'x' }), /name is longer/],
  ['a password', patched(zipOf({ a: 'x' }), (record) => record.writeUInt16LE(1, 8)), /has a password/],
  ['a size that lies', patched(zipOf({ a: 'x'.repeat(99) }), (record) => record.writeUInt32LE(9, 24)), /damaged/],
  ['deep nesting', gzipSync(gzipSync(gzipSync(gzipSync('x')))), /nested more than 3 deep/],
  [
    'a tar inside',
    gzipSync(Buffer.concat([Buffer.alloc(257), Buffer.from('ustar'), Buffer.alloc(250)])),
    /tar archive/,
  ],
])('an archive with %s is refused', async (_name, content, cause) => {
  await expect(contentsOf(written(content))).rejects.toThrow(cause);
});
