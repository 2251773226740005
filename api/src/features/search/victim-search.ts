import { creditOf, loadDatasets, withDatasets } from '#core/intel/datasets.ts';
import { domainRange, exactRange } from '#core/intel/host-keys.ts';
import { groupKey } from '#core/intel/index-keys.ts';
import { recordText, selectRecords, withIndicator } from '#core/intel/record-reader.ts';
import { readCursor, toPage } from '#core/paging.ts';
import { type Sql, sql } from '#platform/db/sql.ts';
import { SEARCH_PAGE_SIZE } from '#shared/contract/search.ts';
import { refang } from '#shared/indicators/defang.ts';
import { domainFromInput, withoutWww } from '#shared/indicators/domain.ts';
import { sources } from '#sources/registry.ts';
import { expected, type Matches, type ModuleSearch, type Question } from './module-search.ts';

function matchingIds({ context, type, query }: Question): Sql {
  const text = refang(query);
  if (type === 'domain') return withIndicator('domain', domainRange(withoutWww(expected(type, domainFromInput(text)))));
  if (type === 'group') return withIndicator('group', exactRange(expected(type, groupKey(text) || undefined)));
  return expected(type, recordText(context.corpus).matching(text));
}

async function find(question: Question): Promise<Matches> {
  const {
    context: { corpus },
    datasets,
    cursor,
  } = question;
  const where = sql`id IN (${matchingIds(question)}) AND dataset_id IN (${datasets.map((dataset) => dataset.id)})`;
  const [time = 0, id = 0] = readCursor(cursor, 2);
  const rows = await selectRecords<'victim'>(
    corpus,
    sql`${where} AND (happened_at < ${time} OR (happened_at = ${time} AND id < ${id}))
      ORDER BY happened_at DESC, id DESC LIMIT ${SEARCH_PAGE_SIZE + 1}`,
  );
  const total = await corpus.selectNumber(sql`SELECT COUNT(*) FROM records WHERE ${where}`);
  const page = toPage(rows, SEARCH_PAGE_SIZE, total, (row) => [row.happenedAt, row.id]);
  return {
    ...page,
    items: withDatasets(page.items, datasets).map(([{ id, data, happenedAt, arrivedAt }, dataset]) => ({
      ...data,
      kind: 'victim',
      id,
      domains: data.domains ?? [],
      description: data.description ?? null,
      source: creditOf(dataset),
      date: new Date(happenedAt),
      detectedAt: new Date(arrivedAt),
    })),
  };
}

const format = sources.filter((source) => source.yields === 'victim').map((source) => source.id);

export const victimSearch: ModuleSearch = { datasets: (corpus) => loadDatasets(corpus, { format }), find };
