import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { purgeJob } from '#core/erasure/erase.ts';
import { incidents } from '#core/incidents/incidents.ts';
import { sql } from '#platform/db/sql.ts';
import { engineOf } from '#platform/db/whole/engine-of.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { addChannel } from '#shared/contract/alerts.ts';
import { addTargetEmail } from '#shared/contract/breach-alert.ts';
import { erasePerson, previewErasure } from '#shared/contract/erasure.ts';
import { commentOnFinding, listFindingEvents } from '#shared/contract/findings.ts';
import { markImportant } from '#shared/contract/search.ts';
import { documents, findingsOf } from '#test/alerts.ts';
import { failureOf } from '#test/client.ts';
import { wordFile } from '#test/collected.ts';
import { testOnSqlite } from '#test/engines.ts';
import { folderOf, lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { stealerLog } from '#test/stealer-logs.ts';
import { everyRow } from '#test/upkeep.ts';
import { savePreferences } from '../checker/preferences.ts';

const email = 'wulandari@example.com';
const NAMESAKE = 'sri.wulandari@example.com';
/** Her address, what stood beside it, and what was on her device. */
const TRACES = /(?<!sri\.)wulandari(@|%40|\[at\])|@wulandari|081200001111|LAPTOP-WULAN|akun-pribadi/i;
const at = (login) => ['https://vpn.example.com/', login, `sandi-${login.length}`];
const inputs = {
  combo: `Wulandari@Example.com:satu-dua\nhttps://toko.example.org:${email}:tiga-empat\n${NAMESAKE}:lima-enam`,
  stealer: folderOf({
    ...stealerLog('RedLine', {
      folder: 'a',
      name: 'LAPTOP-WULAN',
      hardwareId: 'a1',
      logins: [at(email), ['https://game.example.org/', 'akun-pribadi', 'x7y8z9']],
    }),
    ...stealerLog('RedLine', {
      folder: 'b',
      name: 'PC-WARNET',
      hardwareId: 'b2',
      logins: [at(email), at('andi@example.com')],
    }),
  }),
  documents: folderOf({
    'pelanggan.jsonl': documents(
      `Daftar pelanggan\nWulan, 081200001111, ${email}\nSri, 081200002222, ${NAMESAKE}`,
      'Tanya wulandari[at]example.com\nsaja',
    ),
    'undangan.docx': wordFile(`<w:p><w:r><w:t>Kepada ${email}</w:t></w:r></w:p>`),
  }),
};

let ronda;
let operator;
let owner;

async function importAll(name) {
  const counts = {};
  for (const [format, content] of Object.entries(inputs))
    counts[format] = (await ronda.import(format, content, { name })).counts;
  await ronda.patrol();
  return counts;
}

async function placesWithTraces() {
  const tables = Object.entries(await everyRow(ronda.context)).filter(([, rows]) => TRACES.test(rows.join()));
  const isInMail = TRACES.test(JSON.stringify(await ronda.outbox()));
  return [...tables.map(([table]) => table), ...(isInMail ? ['mail'] : [])].sort();
}

beforeAll(async () => {
  ronda = await startInstallation();
  operator = await ronda.addOrganisation('Pusat', { isOperator: true });
  owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  await ronda.patrol();
  await importAll('Pertama');
  for (const member of [owner, operator]) await member.call(addTargetEmail, { email, name: 'Wulan', consent: true });
  const [{ id }] = (await owner.search('combo-binder', 'email', email)).items;
  await owner.call(markImportant, { segment: 'combo-binder', id, isImportant: true });
  const [namesake] = await findingsOf(owner, { query: NAMESAKE });
  await owner.call(commentOnFinding, { id: namesake.id, text: `Bukan ${email}, ya` });
  const incident = { title: `Akun ${email}`, severity: 'high', status: 'open', knownAt: new Date(), isSample: false };
  await incidents(ronda.context.db).create({ organisationId: owner.organisationId, ...incident });
  await owner.call(addChannel, { type: 'mail', name: 'Pribadi', address: email });
  await savePreferences(ronda.context, email, 'id', { isSubscribed: true });
});
afterAll(() => ronda[Symbol.asyncDispose]());

test('a preview counts what an erasure then takes, after which no table, mail, index or file has the person', async () => {
  const { corpus, db, settings } = ronda.context;
  const rows = await everyRow(ronda.context);
  const { counts } = await operator.call(previewErasure, { email: ' Wulandari@EXAMPLE.com ' });
  expect(counts).toMatchObject({
    credentials: 5,
    devices: 1,
    records: 3,
    lists: 5,
    incidents: 1,
    searches: 1,
    other: 0,
  });
  expect(await everyRow(ronda.context)).toEqual(rows);
  expect(await placesWithTraces()).toEqual(
    expect.arrayContaining([
      'activity',
      'credentials',
      'findings',
      'incidents',
      'mail',
      'outbox',
      'record_indicators',
      'records',
      'searches',
      'sightings',
      'target_emails',
    ]),
  );
  expect(rows.originals).toHaveLength(1);

  const snapshot = await (await engineOf(ronda.context, settings)).snapshot();
  expect(await operator.call(erasePerson, { email })).toEqual({ counts });
  const checkpoints = vi.spyOn(db, 'selectNumber');
  // A backup is being read, so SQLite's logs cannot be cleared until that has ended.
  const purging = ronda.runJob(purgeJob);
  {
    await using _reading = snapshot;
    if (!settings.databaseUrl)
      await expect.poll(() => checkpoints.mock.calls.length, { timeout: 60_000 }).toBeGreaterThan(1);
  }
  await purging;
  expect(await placesWithTraces()).toEqual([]);
  const after = await everyRow(ronda.context);
  expect([after.originals, after.checker_subscriptions, after.important_items]).toEqual([[], [], []]);
  expect(await db.select(sql`SELECT id FROM channels WHERE type = 'mail'`)).toEqual([]);
  expect(ronda.logLines.join()).not.toMatch(TRACES);
  // In another process: closing a database's file here would lift this process's locks on it.
  const files = execFileSync('find', [settings.dataDir, '-type', 'f', '-exec', 'cat', '{}', '+'], {
    maxBuffer: 2 ** 28,
  });
  expect([files.length > 0, TRACES.test(files.toString('latin1'))]).toEqual([true, false]);
  expect((await owner.search('dark-web', 'all', '081200001111')).items).toEqual([]);
  await db.execute(sql`DELETE FROM searches`);

  // Everyone else's is as it was, and the totals are true.
  expect((await owner.search('dark-web', 'all', '081200002222')).items).toHaveLength(1);
  const logins = (await corpus.select(sql`SELECT login FROM credentials`)).map(({ login }) => login);
  expect(logins.sort()).toEqual(['andi@example.com', NAMESAKE]);
  for (const total of [sql`SUM(total) FROM credential_counts`, sql`SUM(size) FROM datasets WHERE kind <> 'records'`])
    expect(await corpus.selectNumber(sql`SELECT ${total}`)).toBe(2);
  const [namesake] = await findingsOf(owner, { query: NAMESAKE });
  expect(JSON.stringify(await owner.call(listFindingEvents, { id: namesake.id }))).toContain('Bukan [•••], ya');
  for (const [{ call }, action] of [
    [operator, 'personErased'],
    [owner, 'personErasedHere'],
  ])
    expect((await call(listActivity, {})).items[0]).toMatchObject({ action, actor: operator.user.email });
});

test('neither the same files nor a copy under another name brings the person back', async () => {
  const same = await importAll('Pertama');
  expect(Object.values(same)).toMatchObject(Array(3).fill({ added: 0, updated: 0 }));
  expect((await importAll('Salinan')).combo).toMatchObject({ read: 3, added: 1, duplicate: 2 });
  expect([await placesWithTraces(), (await everyRow(ronda.context)).originals]).toEqual([[], []]);
  const { counts, erasedAt } = await operator.call(previewErasure, { email });
  expect([Math.max(...Object.values(counts)), erasedAt]).toEqual([0, expect.any(String)]);
});

test('an import that was running before an erasure leaves the person out of its later batches', async () => {
  const late = 'nanti@example.com';
  const pages = documents(...lines(500, (n) => `halaman ${n}`).split('\n'), `Tulis ke ${late}`);
  const { corpus } = ronda.context;
  const { transaction } = corpus;
  let erasing;
  // The first batch is full without the address. The second waits for the erasure.
  const onBatch = () => {
    if (erasing) return;
    erasing = operator.call(erasePerson, { email: late });
    corpus.transaction = (work) => {
      delete corpus.transaction;
      return erasing.then(() => transaction.call(corpus, work));
    };
  };
  expect((await ronda.import('documents', pages, { label: 'panjang.jsonl', onBatch })).counts.added).toBe(501);
  expect((await erasing).counts.records).toBe(0);
  expect((await everyRow(ronda.context)).records.join()).not.toContain(late);
});

test("sources named after people, a damaged mail and another program's table do not stand in the way", async () => {
  const { db, corpus } = ronda.context;
  const people = ['ani@example.org', 'ina@example.org'];
  await db.execute(
    sql`UPDATE outbox SET content = ${Buffer.alloc(40)} WHERE id = ${await db.selectNumber(sql`SELECT MIN(id) FROM outbox`)}`,
  );
  await db.execute(sql`CREATE TABLE lain (id INTEGER PRIMARY KEY, organisation_id INTEGER, email TEXT)`);
  await db.execute(sql`INSERT INTO lain VALUES (1, 1, ${people[0]})`);
  for (const person of people) {
    await ronda.import('combo', `${person}:sandi`, { name: person });
    await operator.call(erasePerson, { email: person });
  }
  expect(await corpus.select(sql`SELECT name FROM datasets WHERE name LIKE '%@%'`)).toEqual([]);
  expect(await db.select(sql`SELECT email FROM lain`)).toEqual([{ email: people[0] }]);
  await db.execute(sql`DROP TABLE lain`);
});

test('an address with an account, or no address, is refused and nothing changes', async () => {
  const rows = await everyRow(ronda.context);
  expect(await operator.call(previewErasure, { email: owner.user.email })).toMatchObject({ hasAccount: true });
  expect((await failureOf(operator.call(erasePerson, { email: owner.user.email }))).code).toBe('erasure_has_account');
  for (const bad of ['', 'example.com', '@example.com', '%@example.com', 'a@b@example.com'])
    expect((await failureOf(operator.call(erasePerson, { email: bad }))).errors.email, bad).toHaveLength(1);
  expect(await everyRow(ronda.context)).toEqual(rows);
});

testOnSqlite('the command only shows until it is told to erase, and can allow an address again', async () => {
  const credentialsOf = async (...flags) =>
    JSON.parse((await ronda.run(['erase', '-', '--json', ...flags], { input: `${NAMESAKE}\n` })).stdout).credentials;
  expect([await credentialsOf(), await credentialsOf('--yes')]).toEqual([2, 2]);
  expect((await ronda.import('combo', inputs.combo)).counts.added).toBe(0);
  expect((await ronda.run(['erase', NAMESAKE, '--allow-again'])).code).toBe(0);
  expect((await ronda.import('combo', inputs.combo)).counts.added).toBe(1);
});
