import { expect, test } from 'vitest';
import { sql } from '#platform/db/sql.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { getQuota, search } from '#shared/contract/search.ts';
import { listSources, uploadImport } from '#shared/contract/sources.ts';
import { clientWith, failureOf } from '#test/client.ts';
import { lines, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { freePort } from '#test/servers.ts';
import { startRelay } from './relay.ts';

const POSTS = 1500;
const posts = `[${lines(POSTS, (n) => `${JSON.stringify(post(n === POSTS ? 'Bank Contoh' : `Korban ${n}`))},`).slice(0, -1)}]`;
const PATIENTLY = { timeout: 150_000, interval: 200 };

test('an API and a worker outlive the database, and go on from where they were when it is back', async () => {
  await using ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu', { brands: ['Bank Contoh'], requests: 10, isOperator: true });
  using relay = await startRelay(ronda.env.DATABASE_URL);
  const port = await freePort();
  const [api, worker] = await Promise.all(
    ['api', 'worker'].map((part) => ronda.serve(['--only', part], { DATABASE_URL: relay.url, PORT: String(port) })),
  );
  const call = clientWith(`http://127.0.0.1:${port}`, { authorization: `Bearer ${owner.call.token}` });
  const question = { segment: 'ransomware-monitoring', query: 'Contoh', consent: true };
  const ask = () => call(search, question, { idempotencyKey: 'satu' });

  // Between the debit and its row in the ledger.
  void relay.cutAt(/INSERT INTO `?\w*ledger/);
  expect(await failureOf(ask())).toMatchObject({ status: 503, code: 'maintenance' });
  expect(await failureOf(ask())).toMatchObject({ status: 503 });
  relay.mend();
  await expect.poll(() => ask().catch(() => {}), PATIENTLY).toBeDefined();
  await ask();
  expect((await call(getQuota, {})).used).toBe(1);

  // In a later batch of an upload that has been acknowledged.
  const cut = relay.cutAt(/Korban 1200/);
  await call(uploadImport, { format: 'ransomwatch' }, { file: new File([posts], 'posts.json') });
  await cut;
  await expect.poll(() => worker.output.stderr, PATIENTLY).toContain('job interrupted');
  const stored = () => ronda.context.corpus.selectNumber(sql`SELECT COUNT(*) FROM records`);
  const kept = await stored();
  expect([kept > 0, kept < POSTS]).toEqual([true, true]);
  const command = await ronda.run(['patrol'], { DATABASE_URL: relay.url });
  expect(command).toMatchObject({ code: 1, stderr: expect.stringContaining('cannot open the database') });

  relay.mend();
  await expect.poll(async () => (await owner.call(listFindings, {})).total, PATIENTLY).toBe(1);
  await expect
    .poll(async () => (await owner.call(listSources, {})).datasets, PATIENTLY)
    .toMatchObject([{ status: 'ok', size: POSTS, lastRun: { counts: { read: POSTS, added: POSTS - kept } } }]);
  expect([await stored(), await api.stop(), await worker.stop()]).toEqual([POSTS, 0, 0]);
});
