import { Op } from 'sequelize';
import { troubleOf } from '#core/ingest/feed-health.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { fromNow, HOUR } from '#platform/time.ts';
import { feedSources } from '#sources/registry.ts';
import type { Span } from './periods.ts';

type Outage = Row<{ id: number; sourceId: string; firstSeenAt: Date; lastSeenAt: Date }>;

/** When each feed was failing or stale. A feed knows only how it is now, and a report looks back. */
export const feedOutages = table<Outage>('feed_outages', {
  id: column.id(),
  sourceId: column.text(),
  firstSeenAt: column.time(),
  lastSeenAt: column.time(),
});

export const outageJob: JobKind<Context> = {
  name: 'record feed outages',
  every: HOUR,
  async run(context) {
    const outages = feedOutages(context.db);
    for (const source of feedSources) {
      if (!(await troubleOf(context, source))) continue;
      const [sourceId, lastSeenAt] = [source.id, new Date()];
      const running = await outages.findOne({ where: { sourceId, lastSeenAt: { [Op.gt]: fromNow(-1.5 * HOUR) } } });
      await (running?.update({ lastSeenAt }) ?? outages.create({ sourceId, firstSeenAt: lastSeenAt, lastSeenAt }));
    }
  },
};

/** By feed, the hours of trouble within the span. Each sighting stands for its hour. */
export async function outageHours(db: Database, { start, end }: Span): Promise<Map<string, number>> {
  const hours = new Map<string, number>();
  const where = { lastSeenAt: { [Op.gte]: start }, firstSeenAt: { [Op.lte]: end } };
  for (const { sourceId, firstSeenAt, lastSeenAt } of await feedOutages(db).findAll({ where })) {
    const length = Math.min(Number(lastSeenAt) + HOUR, Number(end)) - Math.max(Number(firstSeenAt), Number(start));
    hours.set(sourceId, (hours.get(sourceId) ?? 0) + length / HOUR);
  }
  return hours;
}
