import type { z } from 'zod';
import type { Database } from '#platform/db/database.ts';
import { ALWAYS, anyOf, type Sql, sql } from '#platform/db/sql.ts';
import { parseTextQuery } from '#shared/catalog/text-query.ts';
import type { article } from '#shared/contract/threats.ts';
import type { Indicator } from '#shared/indicators/indicator.ts';
import { creditOf, loadDatasets, withDatasets } from '../intel/datasets.ts';
import { domainRange } from '../intel/host-keys.ts';
import { entryOf, keyIs } from '../intel/index-keys.ts';
import { recordText, selectRecords, withIndicator } from '../intel/record-reader.ts';
import { type Page, type PageRequest, readCursor, toPage } from '../paging.ts';

const EXCERPT_LENGTH = 320;
const MENTIONS_SHOWN = 200;

function conditionFor(corpus: Database, wanted: Indicator | string | undefined): Sql {
  if (!wanted) return ALWAYS;
  if (typeof wanted === 'string') {
    const matching = recordText(corpus).matching(parseTextQuery(wanted));
    return anyOf(matching ? [sql`id IN (${matching})`] : []);
  }
  const [type, key] = entryOf(wanted);
  const range = type === 'domain' ? domainRange(wanted.value) : keyIs(key);
  return sql`id IN (${withIndicator(type, range)})`;
}

/** The news that mentions an indicator, or has some words, newest first. */
export async function findArticles(
  corpus: Database,
  wanted: Indicator | string | undefined,
  { cursor, limit }: PageRequest,
): Promise<Page<z.input<typeof article>>> {
  const matches = sql`kind = 'article' AND ${conditionFor(corpus, wanted)}`;
  const [time = 0, id = 0] = readCursor(cursor, 2);
  const records = await selectRecords<'article'>(
    corpus,
    sql`${matches} AND (happened_at, id) < (${time}, ${id}) ORDER BY happened_at DESC, id DESC LIMIT ${limit + 1}`,
  );
  const total = await corpus.selectNumber(sql`SELECT COUNT(*) FROM records WHERE ${matches}`);
  const page = toPage(records, limit, total, (record) => [record.happenedAt, record.id]);
  const datasets = await loadDatasets(corpus, { id: page.items.map((record) => record.datasetId) });
  const items = withDatasets(page.items, datasets).map(([{ id, happenedAt, data }, dataset]) => ({
    ...data,
    id,
    excerpt: data.text.length > EXCERPT_LENGTH ? `${data.text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : data.text,
    mentions: data.indicators.slice(0, MENTIONS_SHOWN),
    mentionCount: data.indicators.length,
    publishedAt: new Date(happenedAt),
    source: creditOf(dataset),
  }));
  return { ...page, items };
}
