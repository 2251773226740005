import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeCorpus } from '#core/intel/corpus-write.ts';
import { datasets } from '#core/intel/datasets.ts';
import { sql } from '#platform/db/sql.ts';
import { cancelRun, listRejectedRows, uploadImport } from '#shared/contract/sources.ts';
import { lines, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { RONDA } from '#test/sandbox.ts';
import { importUploadJob } from './jobs.ts';

const PATIENTLY = { timeout: 60_000, interval: 10 };
const ROWS = 6000;
const POSTS = `[${lines(ROWS, (n) => `${JSON.stringify(n % 200 ? post(`Korban ${n}`) : {})},`).slice(0, -1)}]`;
const [GOOD, BAD] = [ROWS - ROWS / 200, ROWS / 200];

async function start() {
  const ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  const { corpus, queue } = ronda.context;
  const dataset = () => datasets(corpus).findOne();
  const total = () => corpus.selectNumber(sql`SELECT COUNT(*) FROM records`);
  return Object.assign(ronda, {
    call,
    dataset,
    total,
    upload: () => call(uploadImport, { format: 'ransomwatch' }, { file: new File([POSTS], 'posts.json') }),
    waitingFiles: () => readdirSync(path.join(ronda.env.RONDA_DATA_DIR, 'incoming')),

    /** Runs a command, and kills it once it has stored a part of the file. */
    async killMidway(...args) {
      const child = spawn(process.execPath, [RONDA, ...args], { env: ronda.env, stdio: 'ignore' });
      const closed = once(child, 'close');
      await expect
        .poll(total, PATIENTLY)
        .toBeGreaterThan(0)
        .finally(() => child.kill('SIGKILL'));
      await closed;
      // Once a writer has had its turn, whatever the dead one began is settled.
      const stored = await writeCorpus(corpus, total);
      expect(stored).toBeLessThan(GOOD);
      return stored;
    },

    /** As the next worker does, when the dead one's lock has run out. */
    async restartJob() {
      const [{ data }] = (await queue.agenda.queryJobs({ name: importUploadJob.name })).jobs;
      await ronda.runJob(importUploadJob, data);
    },

    async expectWhole(storedBefore) {
      const { id, status, size, lastRun, checkpoints } = await dataset();
      expect({ status, size, checkpoints, total: await total() }).toEqual({
        status: 'ok',
        size: GOOD,
        checkpoints: null,
        total: GOOD,
      });
      expect(lastRun.counts).toEqual({
        read: ROWS,
        added: GOOD - storedBefore,
        updated: 0,
        duplicate: storedBefore,
        rejected: BAD,
      });
      const { items } = await call(listRejectedRows, { id, limit: 100 });
      expect(items.map(({ position }) => position)).toEqual(Array.from({ length: BAD }, (_, n) => (n + 1) * 200));
    },
  });
}

test('a killed `ronda import` goes on where it was, and skips what it had stored', async () => {
  await using ronda = await start();
  const args = ['import', 'ransomwatch', ronda.write('posts.json', POSTS)];
  const stored = await ronda.killMidway(...args);
  const { stderr } = await ronda.run([...args, '--all-rejections']);
  await ronda.expectWhole(stored);
  expect([stderr.includes('posts.json:200:'), stderr.includes(`posts.json:${ROWS}:`)]).toEqual([false, true]);
});

test('an upload whose worker was killed is finished by the next', async () => {
  await using ronda = await start();
  await ronda.upload();
  const stored = await ronda.killMidway('serve', '--only', 'worker');
  await ronda.restartJob();
  await ronda.expectWhole(stored);
  expect(ronda.waitingFiles()).toEqual([]);
});

test('an upload that is cancelled after a crash does not start again', async () => {
  await using ronda = await start();
  await ronda.upload();
  const stored = await ronda.killMidway('serve', '--only', 'worker');
  await ronda.call(cancelRun, { id: (await ronda.dataset()).id });
  await ronda.restartJob();
  expect([await ronda.total(), ronda.waitingFiles()]).toEqual([stored, []]);
});

test('a cancelled import keeps its whole batches, and another file does not inherit its rejected rows', async () => {
  await using ronda = await start();
  const { corpus } = ronda.context;
  let cancelling;
  // Writers take turns, so this lands before the second batch.
  const onBatch = () => {
    cancelling ??= writeCorpus(corpus, () => datasets(corpus).update({ isCancelled: true }, { where: {} }));
  };
  const { counts, failures } = await ronda.import('ransomwatch', POSTS, { label: 'posts.json', onBatch });
  expect(failures).toEqual(['posts.json: cancelled']);
  expect([await ronda.total(), counts.added < GOOD, counts.rejected > 0]).toEqual([counts.added, true, true]);
  await ronda.import('ransomwatch', [post('Lain')]);
  expect((await ronda.call(listRejectedRows, { id: (await ronda.dataset()).id })).total).toBe(0);
});
