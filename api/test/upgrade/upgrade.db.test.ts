import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { readSettings } from '#platform/config/settings.ts';
import { openDatabases } from '#platform/db/open.ts';
import { signIn } from '#shared/contract/auth.ts';
import { pathParameters } from '#shared/contract/endpoint.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { authenticatorCode, clientWith, signedIn } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { createSandbox, PASSWORD } from '#test/sandbox.ts';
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

  test('is restored from its backup', async ({ skip }) => {
    const { backup, 'sqlite/recorded.json': json } = await readArchive(commit);
    skip(!backup, 'this commit could not make backups');
    const recorded = JSON.parse(json);
    await using sandbox = await createSandbox({ RONDA_SECRET_KEY: TEST_KEY });
    expect(await sandbox.run(['restore', sandbox.write('backup', backup)])).toMatchObject({ code: 0 });
    await using ronda = await serveAsOf(sandbox, recorded);
    expect(await observe(await signedIn(ronda.origin, recorded.owner.email))).toEqual(recorded.seen);
  });
});
