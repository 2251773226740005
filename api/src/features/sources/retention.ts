import { recordActivity } from '#core/audit/activity.ts';
import { expire } from '#core/intel/expire.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { readInstallationValue, writeInstallationValue } from '#platform/db/installation.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { DAY, fromNow, HOUR } from '#platform/time.ts';
import { defaultRetention, type Retention, retainedKinds } from '#shared/catalog/retention.ts';
import { getRetention, updateRetention } from '#shared/contract/sources.ts';

async function loadRetention(db: Database): Promise<Retention> {
  return { ...defaultRetention, ...JSON.parse((await readInstallationValue(db, 'retention')) ?? '{}') };
}

export const retentionJob: JobKind<Context> = {
  name: 'remove old records',
  every: 6 * HOUR,
  async run(context, { signal }) {
    for (const kind of retainedKinds) {
      const days = (await loadRetention(context.db))[kind];
      if (days !== null) await expire(context, kind, fromNow(-days * DAY), signal);
    }
  },
};

export const retentionRoutes: Feature['routes'] = [
  route(getRetention, ({ context }) => loadRetention(context.db)),

  route(updateRetention, async ({ context: { db }, input, member }) => {
    await writeInstallationValue(db, 'retention', JSON.stringify({ ...(await loadRetention(db)), ...input }));
    await recordActivity(db, member, 'retentionUpdated');
    return DONE;
  }),
];
