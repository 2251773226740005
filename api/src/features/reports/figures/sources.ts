import { troubleOf } from '#core/ingest/feed-health.ts';
import { loadFeedSettings } from '#core/ingest/feeds.ts';
import { datasetIdentity } from '#core/ingest/import-options.ts';
import type { FeedSource, Source } from '#core/ingest/source.ts';
import { type Dataset, loadDatasets, statusOf } from '#core/intel/datasets.ts';
import type { Context } from '#platform/context.ts';
import { DAY } from '#platform/time.ts';
import { type SourceTopic, sourceTopics } from '#shared/catalog/reports.ts';
import { feedSources, formatsYielding } from '#sources/registry.ts';
import { outageHours } from '../outages.ts';
import type { Span } from '../periods.ts';

/** A source that has brought nothing for this long before a period's end was not watching. */
const OUTDATED_AFTER = 31 * DAY;
/** A feed that mends itself sooner catches up, and nothing is missed. */
const NOTABLE_OUTAGE_HOURS = 24;

const YIELDS: Record<SourceTopic, Source['yields'][]> = {
  credentials: ['credential'],
  claims: ['victim'],
  breaches: ['breach'],
  'dark-web': ['page', 'message'],
  vulnerabilities: ['cve', 'kev'],
  threats: ['threat'],
};

type SourceState = 'current' | 'late' | 'interrupted' | 'failing' | 'stale' | 'sample';

export interface SourceStanding {
  topic: SourceTopic;
  /** A feed's title. Imported files are counted, since their names are the operator's. */
  feed?: string;
  datasetCount: number;
  state: SourceState;
  outageHours: number;
  firstAt: Date | null;
  lastSuccessAt: Date | null;
}

function timesOf(datasets: Dataset[]): Pick<SourceStanding, 'datasetCount' | 'firstAt' | 'lastSuccessAt'> {
  const sorted = (times: Date[]): Date[] => times.sort((a, b) => Number(a) - Number(b));
  return {
    datasetCount: datasets.length,
    firstAt: sorted(datasets.map(({ createdAt }) => createdAt))[0] ?? null,
    lastSuccessAt: sorted(datasets.flatMap(({ lastSuccessAt }) => lastSuccessAt ?? [])).at(-1) ?? null,
  };
}

function stateByAge(datasets: Dataset[], { start, end }: Span): SourceState {
  const { firstAt, lastSuccessAt } = timesOf(datasets);
  if (Math.min(Number(end), Date.now()) - Number(lastSuccessAt) > OUTDATED_AFTER) return 'stale';
  return Number(firstAt) > Number(start) + DAY ? 'late' : 'current';
}

async function stateOfFeed(
  context: Context,
  source: FeedSource,
  own: Dataset[],
  span: Span,
  hoursOut: number,
): Promise<SourceState | undefined> {
  const { enabled } = await loadFeedSettings(context, source);
  const isOver = Number(span.end) < Date.now();
  if (hoursOut === 0 && (!enabled || (own.length === 0 && isOver))) return undefined;
  // How it is now counts only if it has not worked since the period.
  const hasWorkedSince = Number(timesOf(own).lastSuccessAt) > Number(span.end);
  const trouble = hasWorkedSince ? undefined : await troubleOf(context, source);
  const state = trouble ?? stateByAge(own, span);
  return hoursOut >= NOTABLE_OUTAGE_HOURS && (state === 'current' || state === 'late') ? 'interrupted' : state;
}

/** Each feed, and for each topic one row for its imported files and one for its samples. */
export async function sourceStandings(context: Context, span: Span): Promise<SourceStanding[]> {
  const loaded = (await loadDatasets(context.corpus, {})).filter(({ createdAt }) => createdAt <= span.end);
  const outages = await outageHours(context.db, span);
  const standings: SourceStanding[] = [];
  for (const topic of sourceTopics) {
    const formats = formatsYielding(...YIELDS[topic]);
    const left = new Set(loaded.filter(({ format, isSample }) => formats.includes(format) && !isSample));
    for (const source of feedSources.filter(({ id }) => formats.includes(id))) {
      const identity = datasetIdentity(source);
      const own = [...left].filter(({ format, name }) => format === identity.format && name === identity.name);
      const hours = outages.get(source.id) ?? 0;
      const state = await stateOfFeed(context, source, own, span, hours);
      // What a feed that is off has brought counts as files, which may be imported under the same name.
      if (!state) continue;
      for (const dataset of own) left.delete(dataset);
      standings.push({ topic, feed: source.title, state, outageHours: hours, ...timesOf(own) });
    }
    const files = [...left].filter((dataset) => dataset.size > 0 || statusOf(dataset) === 'failed');
    const samples = loaded.filter(({ format, isSample }) => formats.includes(format) && isSample);
    if (files.length > 0) {
      const state = files.every((file) => statusOf(file) === 'failed') ? 'failing' : stateByAge(files, span);
      standings.push({ topic, state, outageHours: 0, ...timesOf(files) });
    }
    if (samples.length > 0) standings.push({ topic, state: 'sample', outageHours: 0, ...timesOf(samples) });
  }
  return standings;
}
