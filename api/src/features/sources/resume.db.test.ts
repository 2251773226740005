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

const ROWS = 2400;
const POSTS = `[${lines(ROWS, (n) => `${JSON.stringify(n % 200 ? post(`Korban ${n}`) : {})},`).slice(0, -1)}]`;
const [GOOD, BAD] = [ROWS - ROWS / 200, ROWS / 200];

/** Preloaded, this kills its process when the reading thread hands over the third batch. */
const KILLER = `data:text/javascript,${encodeURIComponent(`
  import { Worker } from 'node:worker_threads';
  const { postMessage } = Worker.prototype;
  let batches = 0;
  Worker.prototype.postMessage = function (...args) {
    if (args[0] === 'taken' && ++batches === 3) process.kill(process.pid, 'SIGKILL');
    postMessage.apply(this, args);
  };`)}`;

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
      const options = { env: ronda.env, stdio: 'ignore', timeout: 90_000 };
      const child = spawn(process.execPath, ['--import', KILLER, RONDA, ...args], options);
      expect(await once(child, 'close')).toEqual([null, 'SIGKILL']);
      const stored = await total();
      expect([stored > 0, stored < GOOD]).toEqual([true, true]);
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
  await cancelling;
  expect(failures).toEqual(['posts.json: cancelled']);
  expect([await ronda.total(), counts.added < GOOD, counts.rejected > 0]).toEqual([counts.added, true, true]);
  await ronda.import('ransomwatch', [post('Lain')]);
  expect((await ronda.call(listRejectedRows, { id: (await ronda.dataset()).id })).total).toBe(0);
});
