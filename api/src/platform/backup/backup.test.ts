import { createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { uploadImport } from '#shared/contract/sources.ts';
import { startInstallation } from '#test/installation.ts';
import { createSandbox } from '#test/sandbox.ts';
import { readSettings } from '../config/settings.ts';
import { openContext } from '../context.ts';
import { Vault } from '../crypto/vault.ts';
import { Database } from '../db/database.ts';
import { readInstallationValue, writeInstallationValue } from '../db/installation.ts';
import { sql } from '../db/sql.ts';
import { sqliteDialect } from '../db/sqlite.ts';
import { engineOf } from '../db/whole/engine-of.ts';
import { CURRENT_VERSION, migrateTo, versionOf } from '../db/whole/versions.ts';
import { scratchFile } from '../files/scratch.ts';
import { entriesIn, writeArchive } from './archive.ts';
import { writeBackup } from './backup.ts';
import { restoreBackup } from './restore.ts';

const OTHER_KEY = 'k'.repeat(32);
const WAITING = 'antre@example.com:menunggu';
let ronda;
let whole;
let keyless;
const inFolder = (name) => path.join(ronda.folder, name);

beforeAll(async () => {
  ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  await call(uploadImport, { format: 'combo' }, { file: new File([WAITING], 'antre.txt') });
  writeFileSync(scratchFile(ronda.env.RONDA_DATA_DIR).path, 'sari@example.com:unduhan-mentah');
  await ronda.import('combo', 'budi@example.com:rahasia');
  await writeBackup(ronda.context, inFolder('whole'));
  whole = readFileSync(inFolder('whole'));
  expect(await ronda.run(['backup', 'keyless', '--no-key'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Wrote \d+ rows/),
  });
  keyless = readFileSync(inFolder('keyless'));
});
afterAll(() => ronda[Symbol.asyncDispose]());

function waitingIn({ env }) {
  const folder = path.join(env.RONDA_DATA_DIR, 'incoming');
  return readdirSync(folder).map((name) => readFileSync(path.join(folder, name), 'utf8'));
}

/** With a sound gzip checksum, as someone who meant it would leave it. */
function edited(from, to) {
  const tar = gunzipSync(whole).toString('latin1');
  expect(tar).toContain(from);
  return gzipSync(Buffer.from(tar.replace(from, to), 'latin1'));
}
const withoutSignature = () => {
  const tar = gunzipSync(whole);
  return gzipSync(Buffer.concat([tar.subarray(0, tar.lastIndexOf('signature')), Buffer.alloc(1024)]));
};

test.each([
  ['cut in half', () => whole.subarray(0, whole.length / 2), /cut off or altered/],
  ['short of its last byte', () => whole.subarray(0, -1), /cut off or altered/],
  [
    'with a flipped bit',
    () => whole.map((byte, at) => (at === whole.length - 500 ? byte ^ 1 : byte)),
    /cut off or altered/,
  ],
  ['with an edited row', () => edited('budi@example.com', 'andi@example.com'), /signature does not fit/],
  ['without its signature', withoutSignature, /signature does not fit/],
  ['of a newer version', () => edited('002-services', '999-services'), /newer Ronda .*999-services/],
  ['of a newer format', () => edited('"format":2', '"format":3'), /newer Ronda .*format 3/],
  ['that is empty', () => '', /cut off or altered/],
  ['that is text', () => 'budi@example.com:rahasia', /not a Ronda backup/],
  ['that is other gzip', () => gzipSync('x'.repeat(2000)), /not a Ronda backup/],
  ['with no key', () => keyless, /holds no secret key; give it as RONDA_SECRET_KEY/],
  ['with no key, given another', () => keyless, /another secret key; give it/, { RONDA_SECRET_KEY: OTHER_KEY }],
  ['with its key, given another', () => whole, /another secret key; unset/, { RONDA_SECRET_KEY: OTHER_KEY }],
])('a backup %s is refused before anything is written', async (_, content, cause, settings = {}) => {
  await using sandbox = await createSandbox(settings);
  await expect(restoreBackup(readSettings(sandbox.env), sandbox.write('backup', content()))).rejects.toThrow(cause);
  expect(existsSync(sandbox.env.RONDA_DATA_DIR)).toBe(false);
});

test('a backup without its key holds none and no password, and the command restores it with the key from the environment', async () => {
  const { secretKey } = ronda.context.vault;
  expect([whole, keyless].map((each) => gunzipSync(each).includes(secretKey))).toEqual([true, false]);
  expect(gunzipSync(keyless).toString()).not.toMatch(/rahasia|menunggu|unduhan-mentah/);
  await using sandbox = await createSandbox({ RONDA_SECRET_KEY: secretKey });
  expect((await sandbox.run(['restore', inFolder('keyless')])).stdout).toMatch(/^Restored \d+ rows and 1 waiting/);
  expect(waitingIn(sandbox)).toEqual([WAITING]);
  await using context = await openContext(readSettings(sandbox.env));
  const [{ secret }] = await context.corpus.select(sql`SELECT secret FROM credentials`);
  expect([context.vault.open(secret), existsSync(path.join(sandbox.env.RONDA_DATA_DIR, 'secret.key'))]).toEqual([
    'rahasia',
    false,
  ]);
});

test('a backup of the first format, whose uploads are not sealed, is restored', async () => {
  const { vault } = ronda.context;
  async function* asFirstFormat() {
    for await (const { name, content } of entriesIn(inFolder('whole'))) {
      if (name.startsWith('files/')) yield { name, content: vault.openBytes(content) };
      else if (name !== 'signature')
        yield { name, content: Buffer.from(String(content).replace('"format":2', '"format":1')) };
    }
  }
  await using sandbox = await createSandbox();
  const file = path.join(sandbox.folder, 'first');
  await writeArchive(asFirstFormat(), vault.secretKey, createWriteStream(file));
  await restoreBackup(readSettings(sandbox.env), file);
  expect(waitingIn(sandbox)).toEqual([WAITING]);
});

test('a backup that fails leaves the earlier one, and none takes the place of another kind of file or empties one', async () => {
  const list = ronda.write('list.txt.gz', gzipSync('budi@example.com:rahasia'));
  const before = readdirSync(ronda.folder);
  const signal = AbortSignal.abort(new Error('stopped'));
  await expect(writeBackup(ronda.context, inFolder('whole'), { signal })).rejects.toThrow('stopped');
  await expect(writeBackup(ronda.context, inFolder('tiada/backup'))).rejects.toThrow('cannot write the backup (ENOENT');
  await expect(writeBackup(ronda.context, ronda.folder)).rejects.toThrow('is not a file');
  for (const file of [inFolder('data/secret.key'), list])
    await expect(writeBackup(ronda.context, file)).rejects.toThrow('is not a backup');
  await using empty = await startInstallation();
  for (const name of ['whole', 'nightly'])
    await expect(writeBackup(empty.context, inFolder(name))).rejects.toThrow('this installation is empty');
  expect([readdirSync(ronda.folder), readFileSync(inFolder('whole'))]).toEqual([before, whole]);
});

test("on SQLite the app's moment is never later than the corpus's", async () => {
  const { db, settings } = ronda.context;
  await writeInstallationValue(db, 'position', '0');
  const engine = await engineOf(ronda.context, settings);
  using app = new DatabaseSync(inFolder('data/app.sqlite'));
  using corpus = new DatabaseSync(inFolder('data/corpus.sqlite'));
  // An import commits, and a watch reads it, after each file has been opened.
  const { exec } = DatabaseSync.prototype;
  const spy = vi.spyOn(DatabaseSync.prototype, 'exec').mockImplementation(function (text) {
    exec.call(this, text);
    const { revision } = corpus.prepare('UPDATE corpus_clock SET revision = revision + 1 RETURNING revision').get();
    app.prepare("UPDATE installation SET value = ? WHERE name = 'position'").run(revision);
  });
  await using snapshot = await engine.snapshot();
  expect(spy).toHaveBeenCalledTimes(2);
  spy.mockRestore();
  const rowsOf = (name) => [...snapshot.rowsOf(snapshot.tables.find((table) => table.name === name))];
  const [[, revision]] = rowsOf('corpus_clock');
  expect(Number(Object.fromEntries(rowsOf('installation')).position)).toBeLessThanOrEqual(revision);
});

test('a backup of an older version is migrated, even in an installation that has been started', async () => {
  await using old = await createSandbox();
  const settings = readSettings(old.env);
  mkdirSync(settings.dataDir);
  const [db, corpus] = ['app', 'corpus'].map(
    (name) => new Database(sqliteDialect(`${settings.dataDir}/${name}.sqlite`, 1)),
  );
  await migrateTo({ db, corpus }, { db: CURRENT_VERSION.db.slice(0, 3), corpus: CURRENT_VERSION.corpus.slice(0, 1) });
  await writeInstallationValue(db, 'uji', 'lama');
  await corpus.execute(sql`INSERT INTO credential_counts VALUES (1, 0, 1, 5)`);
  await db.execute(
    sql`INSERT INTO organisations VALUES (1, 'Lama', '[]', 'UTC', 1, 0, 0, ${db.dialect.writeTime(new Date())})`,
  );
  await writeBackup({ db, corpus, settings, vault: new Vault(OTHER_KEY) }, inFolder('old'));
  await Promise.all([db.close(), corpus.close()]);

  await using sandbox = await createSandbox();
  await (await openContext(readSettings(sandbox.env)))[Symbol.asyncDispose]();
  await restoreBackup(readSettings(sandbox.env), inFolder('old'));
  await using context = await openContext(readSettings(sandbox.env));
  expect(await versionOf(context)).toEqual(CURRENT_VERSION);
  expect([context.vault.secretKey, await readInstallationValue(context.db, 'uji')]).toEqual([OTHER_KEY, 'lama']);
  // A later migration fills this table from the old rows.
  expect(await context.corpus.selectNumber(sql`SELECT total FROM host_counts`)).toBe(5);
});
