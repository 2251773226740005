import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startInstallation } from '#test/installation.ts';
import { sql } from '../db/sql.ts';
import { scratchFile } from '../files/scratch.ts';
import { DAY, HOUR, MINUTE } from '../time.ts';
import { fetchSharedFile, removeSharedFile, shareFile } from './shared-files.ts';
import { tidySharedState } from './tidy.ts';

let ronda;
beforeAll(async () => {
  ronda = await startInstallation();
});
afterAll(() => ronda[Symbol.asyncDispose]());

function later(milliseconds) {
  vi.setSystemTime(Date.now() + milliseconds);
  return { [Symbol.dispose]: () => vi.useRealTimers() };
}

test('counts made at once are all different, outlive a rollback, and start again after their period', async () => {
  const { counters, db } = ronda.context;
  const counts = await Promise.all(Array.from({ length: 30 }, () => counters.add('a', HOUR)));
  expect(new Set(counts.map(({ total }) => total)).size).toBe(30);
  const refused = db.transaction(() => counters.add('a', HOUR).then(() => Promise.reject(new Error('refused'))));
  await expect(refused).rejects.toThrow('refused');
  await Promise.all([counters.takeBack('a'), counters.takeBack('b')]);
  await tidySharedState(ronda.context);
  expect([(await counters.add('a', HOUR)).total, (await counters.add('b', HOUR)).total]).toEqual([31, 1]);
  using _ = later(HOUR + 1);
  expect(await counters.add('a', HOUR)).toEqual({ total: 1, remainsFor: HOUR });
});

test('one of many gets a lease; a dead holder loses it, and cannot then free it', async () => {
  const { leases } = ronda.context;
  const taken = (await Promise.all(Array.from({ length: 12 }, () => leases.take('a')))).filter(Boolean);
  expect(taken).toHaveLength(1);
  using _ = later(MINUTE);
  const next = await leases.take('a');
  await taken[0][Symbol.asyncDispose]();
  expect(await leases.take('a')).toBeUndefined();
  await next[Symbol.asyncDispose]();
  await using last = await leases.take('a');
  expect(last).toBeDefined();
});

test.each([0, 2 ** 21 + 1])('a shared file of %i bytes comes back whole until it is removed', async (size) => {
  const { context } = ronda;
  const [{ path }, content] = [scratchFile(context.settings.dataDir), randomBytes(size)];
  writeFileSync(path, content);
  await shareFile(context, path);
  const parts = await context.db.select(sql`SELECT content FROM shared_file_parts`);
  if (size > 0) expect(parts.some((part) => Buffer.from(part.content).includes(content.subarray(0, 32)))).toBe(false);
  expect(readFileSync(await fetchSharedFile(context, path)).equals(content)).toBe(true);
  // As after a restore, which brings back a worker's copy beside the parts.
  await shareFile(context, path);
  expect(readFileSync(await fetchSharedFile(context, path)).equals(content)).toBe(true);
  await removeSharedFile(context, path);
  expect(await fetchSharedFile(context, path)).toBeUndefined();
});

test('an upload that no worker ever finished is tidied away', async () => {
  const { context } = ronda;
  const { path } = scratchFile(context.settings.dataDir);
  writeFileSync(path, 'a@example.com:x');
  await shareFile(context, path);
  using _ = later(31 * DAY);
  await tidySharedState(context);
  expect(await fetchSharedFile(context, path)).toBeUndefined();
});
