// What the metrics and the doctor both look at.
import { statfs } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { CURRENT_VERSION, firstBeyond, versionOf } from '#platform/db/whole/versions.ts';
import { type JobRow, jobs } from '#platform/jobs/job-table.ts';
import { SECOND } from '#platform/time.ts';

const PATIENCE = 3 * SECOND;

/** Both databases answer in time, and neither has been migrated by a newer Ronda or is being restored. */
export async function isReady(context: Context): Promise<boolean> {
  const answered = new AbortController();
  const isCurrent = versionOf(context).then(
    (version) => !firstBeyond(version, CURRENT_VERSION) && !firstBeyond(CURRENT_VERSION, version),
  );
  try {
    return await Promise.race([isCurrent, sleep(PATIENCE, false, { signal: answered.signal })]);
  } catch {
    return false;
  } finally {
    answered.abort();
  }
}

export async function diskOf(folder: string): Promise<{ free: number; size: number }> {
  const { bavail, blocks, bsize } = await statfs(folder);
  return { free: bavail * bsize, size: blocks * bsize };
}

export interface JobsState {
  /** When a worker last started or renewed any job. Some job runs every few seconds. */
  lastSeenAt: Date | undefined;
  all: {
    name: string;
    state: 'running' | 'failed' | 'due' | 'waiting';
    failReason: string | null;
    isRepeating: boolean;
  }[];
  /** Milliseconds that the longest-waiting due job has waited. */
  delay: number;
}

function stateOf({ lockedAt, failedAt, lastRunAt, nextRunAt }: JobRow): JobsState['all'][number]['state'] {
  if (lockedAt) return 'running';
  if (failedAt && failedAt >= (lastRunAt ?? 0)) return 'failed';
  return nextRunAt && nextRunAt <= new Date() ? 'due' : 'waiting';
}

export async function jobsState(db: Database): Promise<JobsState> {
  const rows = await jobs(db).findAll({ where: { disabled: false }, attributes: { exclude: ['definition'] } });
  const latest = rows.reduce((time, { lockedAt, lastRunAt }) => Math.max(time, Number(lockedAt), Number(lastRunAt)), 0);
  const due = rows.filter((row) => !row.lockedAt && row.nextRunAt);
  return {
    lastSeenAt: latest ? new Date(latest) : undefined,
    all: rows.map((row) => ({
      name: row.name,
      state: stateOf(row),
      failReason: row.failReason,
      isRepeating: row.nextRunAt !== null,
    })),
    delay: due.reduce((longest, { nextRunAt }) => Math.max(longest, Date.now() - Number(nextRunAt)), 0),
  };
}
