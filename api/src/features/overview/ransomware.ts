import { coverageOf } from '#core/intel/coverage.ts';
import { creditOf, loadDatasets } from '#core/intel/datasets.ts';
import { groupKey } from '#core/intel/index-keys.ts';
import { selectRecords } from '#core/intel/record-reader.ts';
import { whereOf } from '#core/search/find-records.ts';
import { claimModules, filterOf } from '#core/search/record-module.ts';
import { route } from '#http/route.ts';
import { addDays, dayOf, endOfDay, startOfDay } from '#platform/days.ts';
import { HOME_COUNTRY, OVERVIEW_DAYS } from '#shared/catalog/overview.ts';
import { getRansomwareActivity } from '#shared/contract/overview.ts';
import { formatsYielding } from '#sources/registry.ts';

const GROUPS_SHOWN = 3;

/** Counted with the search module's own filter. Like its free trends, it names no victim. */
export const ransomwareRoute = route(getRansomwareActivity, async ({ context: { corpus }, member }) => {
  const zone = member.organisation.timeZone;
  const to = dayOf(new Date(), zone);
  const from = addDays(to, 1 - OVERVIEW_DAYS);
  const datasets = await loadDatasets(corpus, { format: formatsYielding('victim') });
  const where = whereOf(corpus, {
    filter: filterOf(claimModules.rm, { type: 'country', query: HOME_COUNTRY, isDetected: false }),
    datasetIds: datasets.map(({ id }) => id),
    period: { from: startOfDay(addDays(from, -OVERVIEW_DAYS), zone).getTime(), to: endOfDay(to, zone).getTime() },
  });
  const claims = datasets.length > 0 ? await selectRecords<'victim'>(corpus, where) : [];
  const start = startOfDay(from, zone).getTime();
  const recent = claims.filter(({ happenedAt }) => happenedAt >= start);
  const groups = [...Map.groupBy(recent, ({ data }) => groupKey(data.group))].map(([key, own]) => ({
    name: own[0]?.data.group ?? key,
    count: own.length,
  }));
  return {
    ...{ from, to, total: recent.length, earlier: claims.length - recent.length },
    groups: groups.sort((a, b) => b.count - a.count || a.name.localeCompare(b.name)).slice(0, GROUPS_SHOWN),
    sources: datasets.filter(({ id }) => recent.some(({ datasetId }) => datasetId === id)).map(creditOf),
    coverage: coverageOf(datasets, recent.length > 0),
  };
});
