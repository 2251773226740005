import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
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
import { writeBackup } from './backup.ts';
import { restoreBackup } from './restore.ts';

const OTHER_KEY = 'k'.repeat(32);
let ronda;
let whole;
let keyless;
const inFolder = (name) => path.join(ronda.folder, name);

beforeAll(async () => {
  ronda = await startInstallation();
  await ronda.addOrganisation('Satu');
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
  ['of a newer format', () => edited('"format":1', '"format":2'), /newer Ronda .*format 2/],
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

test('a backup without its key holds none, and the command restores it with the key from the environment', async () => {
  const { secretKey } = ronda.context.vault;
  expect([whole, keyless].map((each) => gunzipSync(each).includes(secretKey))).toEqual([true, false]);
  await using sandbox = await createSandbox({ RONDA_SECRET_KEY: secretKey });
  expect((await sandbox.run(['restore', inFolder('keyless')])).stdout).toMatch(/^Restored \d+ rows/);
  await using context = await openContext(readSettings(sandbox.env));
  const [{ secret }] = await context.corpus.select(sql`SELECT secret FROM credentials`);
  expect([context.vault.open(secret), existsSync(path.join(sandbox.env.RONDA_DATA_DIR, 'secret.key'))]).toEqual([
    'rahasia',
    false,
  ]);
});

test('a backup that fails leaves the earlier one, and none takes the place of another kind of file or empties one', async () => {
  const before = readdirSync(ronda.folder);
  const signal = AbortSignal.abort(new Error('stopped'));
  await expect(writeBackup(ronda.context, inFolder('whole'), { signal })).rejects.toThrow('stopped');
  await expect(writeBackup(ronda.context, inFolder('tiada/backup'))).rejects.toThrow('cannot write the backup (ENOENT');
  await expect(writeBackup(ronda.context, ronda.folder)).rejects.toThrow('is not a file');
  await expect(writeBackup(ronda.context, inFolder('data/secret.key'))).rejects.toThrow('is not a backup');
  await using empty = await startInstallation();
  await expect(writeBackup(empty.context, inFolder('whole'))).rejects.toThrow('this installation is empty');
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
