// Invented files in the publishers' formats.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { readFile } from '#core/ingest/read-file.ts';
import { createSandbox } from './sandbox.ts';

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
export const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('\n');

export const post = (post_title, more = {}) => ({
  post_title,
  group_name: 'geng uji',
  discovered: daysAgo(1).toISOString(),
  ...more,
});

export const breach = (Name, more = {}) => ({
  Name,
  Title: Name,
  Domain: '',
  BreachDate: '2024-02-01',
  AddedDate: '2024-05-06T07:08:09Z',
  DataClasses: ['Email addresses'],
  IsVerified: true,
  ...more,
});

export const kevCatalogue = (dateReleased, ...entries) => ({
  dateReleased,
  vulnerabilities: entries.map((entry) => ({
    vendorProject: 'Contoh',
    product: 'Gateway',
    dateAdded: '2026-01-05',
    ...entry,
  })),
});

export function zipOf(files) {
  const fields = (...pairs) =>
    Buffer.concat(
      pairs.map(([value, size]) => {
        const bytes = Buffer.alloc(size);
        bytes.writeUIntLE(value, 0, size);
        return bytes;
      }),
    );
  const [bodies, directory] = [[], []];
  for (const [name, content] of Object.entries(files)) {
    const [plain, packed] = [Buffer.from(content), deflateRawSync(content)];
    const facts = fields(
      [20, 2],
      [0, 2],
      [8, 2],
      [0, 4],
      [crc32(plain), 4],
      [packed.length, 4],
      [plain.length, 4],
      [name.length, 2],
      [0, 2],
    );
    const offset = Buffer.concat(bodies).length;
    directory.push(fields([0x02014b50, 4], [20, 2]), facts, fields([0, 6], [0, 4], [offset, 4]), Buffer.from(name));
    bodies.push(fields([0x04034b50, 4]), facts, Buffer.from(name), packed);
  }
  const [body, index, count] = [Buffer.concat(bodies), Buffer.concat(directory), Object.keys(files).length];
  return Buffer.concat([
    body,
    index,
    fields([0x06054b50, 4], [0, 4], [count, 2], [count, 2], [index.length, 4], [body.length, 4], [0, 2]),
  ]);
}

const bytesOf = (content) =>
  typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content);

/** In place of a file's content: a folder of these files. */
export const folderOf = (files) => ({ [Symbol.for('folder')]: files });

/** Writes bytes, text, a JSON value or a folder into a sandbox, and returns its path. */
export function writeInput(sandbox, name, content) {
  const files = content[Symbol.for('folder')];
  if (!files) return sandbox.write(name, bytesOf(content));
  const folder = `${sandbox.write(name, '')}.d`;
  for (const [inner, innerContent] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, inner)), { recursive: true });
    writeFileSync(path.join(folder, inner), bytesOf(innerContent));
  }
  return folder;
}

/** Reads content as a file of this source, with no database. A rejection names its file only among several. */
export async function parseFile(source, content, { label = 'input', ...options } = {}) {
  await using sandbox = await createSandbox();
  const input = { path: writeInput(sandbox, 'input', content), label };
  const result = { items: [], rejections: [], failure: undefined };
  try {
    for await (const { items, rejections } of readFile(source, input, options)) {
      result.items = result.items.concat(items);
      result.rejections = result.rejections.concat(
        rejections.map(({ file, ...rest }) => (file === label ? rest : { file, ...rest })),
      );
    }
  } catch (error) {
    result.failure = error.message;
  }
  return result;
}
