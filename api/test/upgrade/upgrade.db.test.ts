import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { writeBackup } from '#platform/backup/backup.ts';
import { restoreBackup } from '#platform/backup/restore.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { openDatabases } from '#platform/db/open.ts';
import { sql } from '#platform/db/sql.ts';
import { signIn } from '#shared/contract/auth.ts';
import { pathParameters } from '#shared/contract/endpoint.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { authenticatorCode, clientWith, signedIn } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { createSandbox, PASSWORD } from '#test/sandbox.ts';
import { examine } from '../../src/features/monitoring/doctor/examine.ts';
import { routes } from '../../src/features/registry.ts';
import { PINNED_COMMITS, readArchive, TEST_KEY, unpackInto } from './archive.ts';
import { observe } from './observe.ts';
import { lostRows, storedRows } from './stored-rows.ts';

/** Serves a sandbox's data at the time when it was recorded, so that nothing in it has aged. */
function serveAsOf({ env: { RONDA_DATA_DIR, DATABASE_URL } }, { at }) {
  vi.useFakeTimers({ toFake: ['Date'], now: at + 120_000, shouldAdvanceTime: true });
  return startInstallation({ RONDA_DATA_DIR, DATABASE_URL, RONDA_SECRET_KEY: TEST_KEY });
}

test('each pinned commit has its archive, and no other is kept', () => {
  const stored = readdirSync(new URL('archives', import.meta.url));
  expect(stored.sort(), 'run `npm run record:upgrade`').toEqual(PINNED_COMMITS.map((name) => `${name}.tar.br`).sort());
});

test('a row counts as lost when it is gone or changed, and not when it has gained a column', () => {
  const before = {
    a: [
      { id: 1, name: 'x' },
      { id: 2, name: 'y' },
    ],
    b: [{ n: 1 }, { n: 1 }],
    c: [{ n: 1 }],
  };
  const after = { a: [{ id: 1, name: 'x', more: 0 }, { id: 2, name: 'Y' }, { id: 3 }], b: [{ n: 1 }] };
  expect(lostRows(before, after)).toEqual({ a: [{ id: 2, name: 'y' }], b: [{ n: 1 }], c: [{ n: 1 }] });
});

describe.each(PINNED_COMMITS)('what commit %s stored', (commit) => {
  test('opens whole', async () => {
    await using sandbox = await createSandbox({ RONDA_SECRET_KEY: TEST_KEY });
    const recorded = await unpackInto(sandbox, commit);
    expect(recorded.commit).toBe(commit);

    let before;
    const databases = await openDatabases(readSettings(sandbox.env), async (found) => {
      before = await storedRows(found);
    });
    const after = await storedRows(databases);
    await Promise.all([databases.db.close(), databases.corpus.close()]);
    expect(Object.values(before).filter((rows) => rows.length > 0).length).toBeGreaterThan(40);
    expect(lostRows(before, after)).toEqual({});

    await using ronda = await serveAsOf(sandbox, recorded);
    const stillSignedIn = clientWith(ronda.origin, { authorization: `Bearer ${recorded.owner.token}` });
    expect(await observe(stillSignedIn)).toEqual(recorded.seen);
    const { email, twoFactorKey } = recorded.neighbour;
    const withCode = { email, password: PASSWORD, code: authenticatorCode(twoFactorKey) };
    expect(await ronda.visit(signIn, withCode)).toMatchObject({ token: expect.any(String) });
    expect(await ronda.outbox()).toHaveLength(before.outbox.length);

    const call = await signedIn(ronda.origin, recorded.owner.email);
    const lists = routes.map((route) => route.endpoint).filter((each) => each.method === 'GET');
    for (const endpoint of lists.filter((each) => pathParameters(each).length === 0)) {
      const status = await call(endpoint, {}).then(
        () => 200,
        (error) => error.status ?? 200,
      );
      expect(status, endpoint.path).toBeLessThan(500);
    }

    // The watches go on from where they were, and the same file adds nothing.
    const { total } = await call(listFindings, {});
    const again = 'daftar@example.com:Tertanam#dft1\nbaru@example.com:sandi-baru';
    expect((await ronda.import('combo', again)).counts).toMatchObject({ added: 1, duplicate: 1 });
    await ronda.patrol();
    expect((await call(listFindings, {})).total).toBe(total + 1);
  });
});

// The first is from before there were backups.
test.each(PINNED_COMMITS.slice(1))('a backup that commit %s made is restored', async (commit) => {
  const { backup, 'sqlite/recorded.json': json } = await readArchive(commit);
  const recorded = JSON.parse(json);
  await using sandbox = await createSandbox({ RONDA_SECRET_KEY: TEST_KEY });
  expect(await sandbox.run(['restore', sandbox.write('backup', backup)])).toMatchObject({ code: 0 });
  await using ronda = await serveAsOf(sandbox, recorded);
  expect(await observe(await signedIn(ronda.origin, recorded.owner.email))).toEqual(recorded.seen);
});

test('the doctor and a backup leave an older installation as it is, and that backup is restored', async () => {
  await using old = await createSandbox({ RONDA_SECRET_KEY: TEST_KEY });
  const recorded = await unpackInto(old, PINNED_COMMITS[0]);
  const { db, corpus } = await openDatabases(readSettings(old.env), async () => 'as found');
  await using _closing = { [Symbol.asyncDispose]: () => Promise.all([db.close(), corpus.close()]) };
  const before = await storedRows({ db, corpus });
  expect(await examine(() => readSettings(old.env), { only: ['database'] })).toMatchObject([
    { level: 'fault', text: expect.stringContaining('older version') },
  ]);
  expect(await old.run(['backup', 'backup'])).toMatchObject({ code: 0 });
  expect(await storedRows({ db, corpus })).toEqual(before);

  // As a migration that was killed leaves MySQL.
  await db.execute(sql`CREATE TABLE leases (name TEXT)`);
  await using context = await openContext(readSettings(old.env), undefined, { mayUpgrade: false });
  await expect(writeBackup(context, `${old.folder}/backup`)).rejects.toThrow('start Ronda to finish it');

  await using sandbox = await createSandbox({ RONDA_SECRET_KEY: TEST_KEY, DATABASE_URL: undefined });
  await restoreBackup(readSettings(sandbox.env), `${old.folder}/backup`);
  await using ronda = await serveAsOf(sandbox, recorded);
  expect(await observe(await signedIn(ronda.origin, recorded.owner.email))).toEqual(recorded.seen);
});
