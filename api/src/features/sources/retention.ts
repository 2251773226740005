import { recordActivity } from '#core/audit/activity.ts';
import { expireHistory } from '#core/expire-history.ts';
import { datasets, statusOf } from '#core/intel/datasets.ts';
import { expire } from '#core/intel/expire.ts';
import { storeOf } from '#core/intel/record-kinds.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { readInstallationValue, writeInstallationValue } from '#platform/db/installation.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { DAY, fromNow, HOUR } from '#platform/time.ts';
import {
  type CollectedKind,
  collectedKinds,
  defaultRetention,
  historyKinds,
  type Retention,
} from '#shared/catalog/retention.ts';
import { getRetention, updateRetention } from '#shared/contract/sources.ts';
import { formatsYielding } from '#sources/registry.ts';

async function loadRetention(db: Database): Promise<Retention> {
  return { ...defaultRetention, ...JSON.parse((await readInstallationValue(db, 'retention')) ?? '{}') };
}

/** A feed that sends only changes would never report the rest again, so halfway through the period it is read anew. */
async function rewindFeeds(corpus: Database, kind: CollectedKind, days: number): Promise<void> {
  if (kind === 'credential' || !storeOf(kind)) return;
  for (const dataset of await datasets(corpus).findAll({ where: { format: formatsYielding(kind) } })) {
    const isDue = (dataset.rewoundAt ?? dataset.createdAt) < fromNow((-days * DAY) / 2);
    if (isDue && statusOf(dataset) !== 'running') await dataset.update({ fetchCursor: null, rewoundAt: new Date() });
  }
}

export const retentionJob: JobKind<Context> = {
  name: 'remove old records',
  every: 6 * HOUR,
  async run(context, { signal }) {
    for (const kind of collectedKinds) {
      const days = (await loadRetention(context.db))[kind];
      if (days === null) continue;
      await rewindFeeds(context.corpus, kind, days);
      await expire(context, kind, fromNow(-days * DAY), signal);
    }
    for (const kind of historyKinds) {
      const days = (await loadRetention(context.db))[kind];
      if (days !== null) await expireHistory(context.db, kind, fromNow(-days * DAY), signal);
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
