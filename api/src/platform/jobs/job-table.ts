import { type JobParameters, toJobId } from 'agenda';
import { column, type Row, table } from '../db/table.ts';

/** What changes as a job runs, and what the queue is ordered by. */
interface JobState {
  nextRunAt: Date | null;
  lockedAt: Date | null;
  lastRunAt: Date | null;
  lastFinishedAt: Date | null;
  failedAt: Date | null;
  failCount: number | null;
  failReason: string | null;
  progress: number | null;
}

/** The rest of Agenda's parameters, kept as JSON. */
type JobDefinition = Pick<
  JobParameters,
  'type' | 'data' | 'repeatInterval' | 'repeatTimezone' | 'repeatAt' | 'skipDays' | 'fork'
> & { startDate?: string; endDate?: string };

export interface JobFields extends JobState {
  id: number;
  name: string;
  uniqueKey: string | null;
  priority: number;
  disabled: boolean;
  lockOwner: string | null;
  definition: JobDefinition;
}
export type JobRow = Row<JobFields>;

export const jobs = table<JobRow>('jobs', {
  id: column.id(),
  name: column.text(),
  uniqueKey: column.text(),
  priority: column.number(),
  disabled: column.flag(),
  nextRunAt: column.time(),
  lockedAt: column.time(),
  lockOwner: column.text(),
  lastRunAt: column.time(),
  lastFinishedAt: column.time(),
  failedAt: column.time(),
  failCount: column.number(),
  failReason: column.text(),
  progress: column.number(),
  definition: column.json(),
});

export function stateOf(job: JobParameters): JobState {
  return {
    nextRunAt: job.nextRunAt ?? null,
    lockedAt: job.lockedAt ?? null,
    lastRunAt: job.lastRunAt ?? null,
    lastFinishedAt: job.lastFinishedAt ?? null,
    failedAt: job.failedAt ?? null,
    failCount: job.failCount ?? null,
    failReason: job.failReason?.slice(0, 2000) ?? null,
    progress: job.progress ?? null,
  };
}

export function definitionOf(job: JobParameters): JobDefinition {
  const { type, data, repeatInterval, repeatTimezone, repeatAt, skipDays, fork } = job;
  const [startDate, endDate] = [job.startDate?.toISOString(), job.endDate?.toISOString()];
  return { type, data, repeatInterval, repeatTimezone, repeatAt, skipDays, fork, startDate, endDate };
}

export function toParameters(row: JobRow): JobParameters & Required<Pick<JobParameters, '_id'>> {
  const { startDate, endDate, ...definition } = row.definition;
  return {
    ...definition,
    _id: toJobId(String(row.id)),
    name: row.name,
    priority: row.priority,
    disabled: row.disabled,
    startDate: startDate ? new Date(startDate) : undefined,
    endDate: endDate ? new Date(endDate) : undefined,
    nextRunAt: row.nextRunAt ?? null,
    lockedAt: row.lockedAt ?? undefined,
    lastRunAt: row.lastRunAt ?? undefined,
    lastFinishedAt: row.lastFinishedAt ?? undefined,
    failedAt: row.failedAt ?? undefined,
    failCount: row.failCount ?? undefined,
    failReason: row.failReason ?? undefined,
    progress: row.progress ?? undefined,
  };
}
