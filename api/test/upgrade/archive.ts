// An installation as an earlier commit left it. It is stored, because a checkout may lack that commit.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import mysql from 'mysql2/promise';
import { extract, pack } from 'tar-stream';

/** Each needs its archive: `npm run record:upgrade`. */
export const PINNED_COMMITS = ['d7b0635', '43351fe', 'ca8ede5'];

/** Protects nothing but the generated data in the archives. */
export const TEST_KEY = 'a-key-for-the-upgrade-test-and-nothing-else';

export const archivePath = (commit) => new URL(`archives/${commit}.tar.br`, import.meta.url);

export async function writeArchive(commit, files) {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) tar.entry({ name }, content);
  tar.finalize();
  writeFileSync(archivePath(commit), brotliCompressSync(await buffer(tar)));
}

export async function readArchive(commit) {
  const files = {};
  const tar = extract();
  tar.end(brotliDecompressSync(readFileSync(archivePath(commit))));
  for await (const entry of tar) files[entry.header.name] = await buffer(entry);
  return files;
}

async function withServer(uri, work) {
  const connection = await mysql.createConnection({
    uri,
    multipleStatements: true,
    dateStrings: true,
    jsonStrings: true,
    supportBigNumbers: true,
  });
  return work(async (text, values = []) => (await connection.query(text, values))[0]).finally(() => connection.end());
}

export function dumpMysql(url) {
  return withServer(url, async (query) => {
    const statements = ['SET foreign_key_checks = 0'];
    for (const name of (await query('SHOW TABLES')).flatMap(Object.values)) {
      const [[shown], rows] = await query('SHOW CREATE TABLE ??; SELECT * FROM ??', [name, name]);
      statements.push(shown['Create Table']);
      if (rows.length > 0) statements.push(mysql.format('INSERT INTO ?? VALUES ?', [name, rows.map(Object.values)]));
    }
    return statements.join(';\n');
  });
}

/** Puts a commit's data into an empty sandbox, on the sandbox's engine. Returns what that commit said about it. */
export async function unpackInto({ env }, commit) {
  const files = await readArchive(commit);
  const engine = env.DATABASE_URL ? 'mysql' : 'sqlite';
  for (const [name, content] of Object.entries(files)) {
    if (!name.startsWith(`${engine}/data/`)) continue;
    const file = path.join(env.RONDA_DATA_DIR, name.slice(`${engine}/data/`.length));
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  if (env.DATABASE_URL) await withServer(env.DATABASE_URL, (query) => query(files['mysql/dump.sql'].toString()));
  return JSON.parse(files[`${engine}/recorded.json`]);
}
