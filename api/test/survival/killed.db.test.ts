// Uploads and messages under way have their own tests: features/sources/resume and features/alerts/crash.
import { expect, test, vi } from 'vitest';
import { readSettings } from '#platform/config/settings.ts';
import { openDatabases } from '#platform/db/open.ts';
import { sql } from '#platform/db/sql.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { listSources } from '#shared/contract/sources.ts';
import { documents, findingsOf, mailsTo } from '#test/alerts.ts';
import { lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { createPatrol, work } from '#test/patrols.ts';
import { createSandbox } from '#test/sandbox.ts';
import { PINNED_COMMITS, TEST_KEY, unpackInto } from '../upgrade/archive.ts';
import { lostRows, storedRows } from '../upgrade/stored-rows.ts';

async function killAt(sandbox, args, pattern, nth = 1) {
  const NODE_OPTIONS = `--import=${import.meta.resolve('./kill-at-statement.ts')}`;
  const { code, stderr } = await sandbox.run(args, { NODE_OPTIONS, KILL_AT: pattern.source, KILL_AT_NTH: String(nth) });
  expect(code, `it was not killed at ${pattern}: ${stderr}`).toBe(null);
}

test('an import of credentials that is killed inside a batch stores and counts each line once', async () => {
  await using ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true });
  const LINES = 60_000;
  const list = lines(LINES, (n) => `orang${n}@example.${n % 10_000 ? 'org' : 'com'}:sandi-${n}`);
  const args = ['import', 'combo', ronda.write('list.txt', list)];
  const stored = () => ronda.context.corpus.selectNumber(sql`SELECT COUNT(*) FROM credentials`);

  // The second batch's rows and counts are written by then, but not its checkpoint.
  await killAt(ronda, args, /^UPDATE `datasets` SET .*`last_run`.*`is_cancelled` = /, 2);
  const kept = await stored();
  expect([kept > 0, kept < LINES]).toEqual([true, true]);
  expect((await owner.call(listSources, {})).datasets).toMatchObject([{ size: kept }]);

  const { stdout } = await ronda.run([...args, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ read: LINES, added: LINES - kept, duplicate: kept });
  expect(await stored()).toBe(LINES);
  expect((await owner.call(listSources, {})).datasets).toMatchObject([{ size: LINES, status: 'ok' }]);
  const { outsideScope } = await owner.search('combo-binder', 'domain', 'example.org');
  expect(outsideScope).toMatchObject([{ count: LINES - 6 }]);
  expect((await owner.call(listFindings, {})).total).toBe(6);
});

test('a patrol that is killed while raising or announcing tells of each finding once', async () => {
  await using ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  const patrol = await createPatrol(owner, { target: { keywords: ['Bank Contoh'] } });
  await work(ronda);
  const mailsBefore = (await mailsTo(ronda, owner.user.email)).length;
  await ronda.import(
    'documents',
    documents({ title: 'Utas Uji', text: 'Bank Contoh bocor\nstaf@example.com:Rahasia#7731x' }),
  );

  await killAt(ronda, ['patrol'], /^INSERT.* INTO `?sightings/);
  await killAt(ronda, ['patrol'], /^INSERT.* INTO `?outbox/);
  // Whatever the dead processes held has been let go by then.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 120_000, shouldAdvanceTime: true });
  await work(ronda);
  await work(ronda);

  expect((await findingsOf(owner)).map(({ subject }) => subject).sort()).toEqual(['Utas Uji', 'staf@example.com']);
  expect(await patrol.results()).toHaveLength(1);
  const mails = (await mailsTo(ronda, owner.user.email)).slice(mailsBefore);
  for (const name of ['Utas Uji', 'staf@example.com'])
    expect(mails.filter(({ text }) => text.includes(name))).toHaveLength(1);
});

async function openedRows(sandbox) {
  const databases = await openDatabases(readSettings(sandbox.env));
  return storedRows(databases).finally(() => Promise.all([databases.db.close(), databases.corpus.close()]));
}

test('an upgrade that is killed in its migrations is finished by the next start, with the same result', async () => {
  await using killed = await createSandbox({ RONDA_SECRET_KEY: TEST_KEY });
  await using spared = await createSandbox({ RONDA_SECRET_KEY: TEST_KEY });
  await Promise.all([killed, spared].map((sandbox) => unpackInto(sandbox, PINNED_COMMITS[0])));

  // Between a table and its index, and after a step that moves rows but before it is noted as done.
  await killAt(killed, ['patrol'], /^(CREATE (UNIQUE )?INDEX|ALTER TABLE)/, 2);
  await killAt(killed, ['patrol'], /INTO corpus_migrations/);

  const [resumed, whole] = await Promise.all([openedRows(killed), openedRows(spared)]);
  expect(Object.keys(resumed).sort()).toEqual(Object.keys(whole).sort());
  expect([lostRows(whole, resumed), lostRows(resumed, whole)]).toEqual([{}, {}]);
});
