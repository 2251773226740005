import { type Dataset, loadDatasets, withDatasets } from '#core/intel/datasets.ts';
import { selectRecords } from '#core/intel/record-reader.ts';
import { readCursor, toPage } from '#core/paging.ts';
import { notFound } from '#core/refusal.ts';
import { findRecords, whereOf } from '#core/search/find-records.ts';
import { filterOf, highlightsOf, type RecordModule, type SearchedKind } from '#core/search/record-module.ts';
import type { PageWanted } from '#core/search/record-page.ts';
import type { Period } from '#http/validate.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { formatsYielding } from '#sources/registry.ts';
import type { Matches, ModuleSearch, Question, Reader } from '../module-search.ts';
import { describeRecord, presentRecord, type Searched } from './present.ts';
import { trendsOf } from './trends.ts';

function scopeOf({ datasets }: Reader, period?: Period): Pick<PageWanted, 'datasetIds' | 'period'> {
  return {
    datasetIds: datasets.map(({ id }) => id),
    period: period && { from: period.from.getTime(), to: period.to.getTime() },
  };
}

const inModule = ({ only = { all: [] } }: RecordModule, reader: Reader, period?: Period): Sql =>
  whereOf(reader.context.corpus, { filter: only, ...scopeOf(reader, period) });

async function find(module: RecordModule, question: Question): Promise<Matches> {
  const { context, member, datasets, period, order, cursor, limit, isOpening } = question;
  const { corpus } = context;
  const filter = filterOf(module, question);
  const [time = 0, id = 0] = readCursor(cursor, 2, order);
  const wanted = { filter, ...scopeOf(question, period), order, after: { time, id }, limit: limit + 1 };
  const { keys, total, earliest, latest } = await findRecords(context, wanted);
  const page = toPage(keys, limit, total, (key) => [key.time, key.id]);
  const ids = page.items.map((key) => key.id);
  const records = await selectRecords<SearchedKind>(corpus, sql`id IN (${ids})`);
  records.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  const highlights = highlightsOf(question);
  return {
    ...page,
    items: withDatasets(records, datasets).map(([record, dataset]) => presentRecord(record, dataset, highlights)),
    highlights,
    detected: total > 0 ? { from: new Date(earliest), to: new Date(latest) } : undefined,
    trends:
      module.hasTrends && isOpening && total > 0
        ? await trendsOf(corpus, whereOf(corpus, wanted), member.organisation.timeZone)
        : null,
  };
}

export function recordSearch(module: RecordModule): ModuleSearch {
  const format = formatsYielding(...module.kinds);
  const load = async (reader: Reader, ids: number[]): Promise<[Searched, Dataset][]> =>
    withDatasets(
      await selectRecords<SearchedKind>(reader.context.corpus, sql`id IN (${ids}) AND ${inModule(module, reader)}`),
      reader.datasets,
    );
  return {
    datasets: (corpus) => loadDatasets(corpus, { format }),
    find: (question) => find(module, question),
    load: async (reader, ids) => (await load(reader, ids)).map(([record, dataset]) => presentRecord(record, dataset)),
    async describe(reader, { id }) {
      const [found] = await load(reader, [id]);
      if (!found) throw notFound();
      return describeRecord(...found);
    },
    trends: module.hasTrends
      ? (reader, period) =>
          trendsOf(reader.context.corpus, inModule(module, reader, period), reader.member.organisation.timeZone)
      : undefined,
  };
}
