import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { lastCredentialId } from '#core/intel/credential-writer.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { unmask } from '#shared/contract/search.ts';
import { uploadImport } from '#shared/contract/sources.ts';
import { findingsOf } from '#test/alerts.ts';
import { startInstallation } from '#test/installation.ts';
import { borrowDatabase } from '#test/mysql-databases.ts';
import { createSandbox } from '#test/sandbox.ts';
import { everyRow, expectRefused, reopen, runToDeath } from '#test/upkeep.ts';
import { features } from '../../features/registry.ts';
import { loadSamples } from '../../features/setup/sample-data.ts';
import { importUploadJob } from '../../features/sources/jobs.ts';
import { readSettings } from '../config/settings.ts';
import { openContext } from '../context.ts';
import { writeInstallationValue } from '../db/installation.ts';
import { openDatabases } from '../db/open.ts';
import { sql } from '../db/sql.ts';
import { engineOf } from '../db/whole/engine-of.ts';
import { prepareDataDir } from '../store.ts';
import { writeBackup } from './backup.ts';
import { restoreBackup } from './restore.ts';

const PASSWORD = 'sandi\'"\\ ☕ 😀';
const mysqlUrl = process.env.RONDA_TEST_MYSQL_URL;

let ronda;
let owner;
let file;
let before;

const PASSING = { rate_limits: [], leases: [], search_indexes: [], search_changes: [] };
// Where an upload waits depends on the engine; each test imports it instead.
const stored = async (context) => ({ ...(await everyRow(context)), ...PASSING, shared_file_parts: [] });
const TEXT_SEARCHES = [
  ['dark-web', 'all', 'contoh'],
  ['dark-web', 'all', '"kata kedua" -tiada'],
  ['dark-web', 'all', '"kedua kata"'],
];
const foundBy = (member) =>
  Promise.all(TEXT_SEARCHES.map(async (each) => (await member.search(...each)).items.map(({ id }) => id)));

beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true });
  const { db, corpus } = ronda.context;
  await loadSamples(ronda.context, owner, features);
  await ronda.import('documents', JSON.stringify({ text: 'Kata pertama, kata kedua' }), { label: 'kata.jsonl' });
  await ronda.import('combo', `budi@example.com:${PASSWORD}\nterakhir@example.com:dihapus`, { name: 'Daftar' });
  await ronda.patrol();
  const lastId = await lastCredentialId(corpus);
  await corpus.execute(sql`DELETE FROM credentials WHERE id = ${lastId}`);
  await writeInstallationValue(db, 'uji', 'nul \0, baris\nbaru, ? dan \\ 😀');
  await owner.call(uploadImport, { format: 'combo' }, { file: new File(['antre@example.com:menunggu'], 'antre.txt') });
  const found = await foundBy(owner);
  file = path.join(ronda.folder, 'ronda.tar.gz');
  before = { lastId, found, findings: await findingsOf(owner), rows: await stored(ronda.context) };
  await db.execute(sql`CREATE TABLE tetangga (rahasia TEXT)`);
  await db.execute(sql`INSERT INTO tetangga VALUES ('milik-program-lain')`);
  await writeBackup(ronda.context, file);
  await db.execute(sql`DROP TABLE tetangga`);
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function expectWhole(sandbox) {
  await using restored = await reopen(sandbox);
  const { context } = restored;
  expect(await stored(context)).toEqual(before.rows);
  const headers = { authorization: `Bearer ${owner.call.token}` };
  expect((await fetch(`${restored.origin}${API_PREFIX}/auth/session`, { headers })).status).toBe(200);

  const member = await restored.signIn(owner.user);
  expect(await foundBy(member)).toEqual(before.found);
  const [{ id }] = (await member.search('combo-binder', 'email', 'budi@example.com')).items;
  const asked = { segment: 'combo-binder', id, reason: 'Uji pemulihan', consent: true };
  expect(await member.call(unmask, asked)).toEqual({ password: PASSWORD });

  // The last credential had been deleted, and the watch had read it. Its id is not given again, to be passed over.
  const [job] = (await context.queue.agenda.queryJobs({ name: importUploadJob.name })).jobs;
  await importUploadJob.run(context, { data: job.data, signal: new AbortController().signal });
  expect(await lastCredentialId(context.corpus)).toBeGreaterThan(before.lastId);
  await restored.importAndWatch('combo', `budi@example.com:${PASSWORD}`, { name: 'Daftar' });
  const news = (await findingsOf(member)).filter(({ id }) => !before.findings.some((old) => old.id === id));
  expect(news.map(({ subject }) => subject)).toEqual(['antre@example.com']);
}

test("the backup is private, whole under its name, and of Ronda's tables alone", () => {
  expect(readdirSync(ronda.folder).filter((name) => name.startsWith('ronda.'))).toEqual(['ronda.tar.gz']);
  expect(gunzipSync(readFileSync(file)).includes('milik-program-lain')).toBe(false);
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(Object.values(before.rows).filter((rows) => rows.length > 0).length).toBeGreaterThan(35);
  expect(before.found.map((ids) => ids.length > 0)).toEqual([true, true, false]);
});

test('an installation that is not empty is refused, and keeps everything', async () => {
  const rows = await everyRow(ronda.context);
  await expect(restoreBackup(ronda.context.settings, file)).rejects.toThrow('not empty: it has organisations');
  expect(await everyRow(ronda.context)).toEqual(rows);
});

test('a snapshot sees nothing of what is written while it is read', async () => {
  await using snapshot = await (await engineOf(ronda.context, ronda.context.settings)).snapshot();
  await ronda.import('combo', 'sesudah@example.com:terlambat');
  await ronda.patrol();
  for (const table of snapshot.tables.filter(({ name }) => ['credentials', 'findings'].includes(name)))
    expect(await Array.fromAsync(snapshot.rowsOf(table)), table.name).toHaveLength(before.rows[table.name].length);
  expect(await findingsOf(owner, { query: 'sesudah@' })).toHaveLength(1);
});

// After all that uses the first installation: a model defined on SQLite changes the column types that it shares.
test('everything comes back on SQLite, and goes on from there to MySQL', async () => {
  await using embedded = await createSandbox({ DATABASE_URL: undefined });
  await restoreBackup(readSettings(embedded.env), file);
  if (mysqlUrl) {
    const second = path.join(embedded.folder, 'second.tar.gz');
    {
      await using context = await openContext(readSettings(embedded.env));
      await writeBackup(context, second);
    }
    const database = await borrowDatabase(mysqlUrl);
    await using moved = await createSandbox({ DATABASE_URL: database.url });
    await restoreBackup(readSettings(moved.env), second);
    await expectWhole(moved);
    database.giveBack();
  }
  await expectWhole(embedded);
});

test("a killed restore is not served, and can be run again; another program's table is left alone", async () => {
  const database = mysqlUrl && (await borrowDatabase(mysqlUrl));
  await using sandbox = await createSandbox({ DATABASE_URL: database?.url });
  const settings = readSettings(sandbox.env);
  {
    await using started = await openContext(settings);
    await started.db.execute(sql`CREATE TABLE lain (n INTEGER)`);
    await started.db.execute(sql`INSERT INTO lain VALUES (7)`);
    await expect(restoreBackup(settings, file)).rejects.toThrow('Ronda is running');
  }
  const restoring = `const { restoreBackup } = await import('#platform/backup/restore.ts');
    await restoreBackup(settings, ${JSON.stringify(file)}, (table) => table === 'records' && die());`;
  expect(runToDeath(sandbox, restoring)).toBe('SIGKILL');
  await expectRefused(settings, '`ronda restore` was stopped before its end');

  await restoreBackup(settings, file);
  await using context = await openContext(settings);
  expect(await stored(context)).toEqual({ ...before.rows, lain: ['[7]'] });
  await context.db.execute(sql`DROP TABLE lain`);
  // The key that its first start had made is kept.
  expect(readdirSync(settings.dataDir).filter((name) => name.startsWith('secret.key'))).toHaveLength(2);
});

test("neither a restore nor a start takes over another program's table that has the name of one of Ronda's", async () => {
  await using sandbox = await createSandbox();
  const settings = readSettings(sandbox.env);
  prepareDataDir(settings.dataDir);
  const { db, corpus } = await openDatabases(settings, async () => 'as found');
  await db.execute(sql`CREATE TABLE sessions (n INTEGER)`);
  await db.execute(sql`INSERT INTO sessions VALUES (7)`);
  for (const open of [() => restoreBackup(settings, file), () => openContext(settings)])
    await expect(open()).rejects.toThrow('tables that Ronda did not make and whose names it needs (sessions)');
  expect([
    await db.sequelize.getQueryInterface().showAllTables(),
    await db.select(sql`SELECT n FROM sessions`),
  ]).toEqual([['sessions'], [{ n: 7 }]]);
  await Promise.all([db.close(), corpus.close()]);
});
