import { requirePermission } from '#core/access/require-permission.ts';
import { loadScope } from '#core/access/scope.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { countByDataset } from '#core/intel/credential-counts.ts';
import {
  countCredentials,
  findCredentials,
  isInside,
  matchesHosts,
  narrowToHosts,
  walksOver,
} from '#core/intel/credential-reader.ts';
import { creditOf, type Dataset, loadDatasets, withDatasets } from '#core/intel/datasets.ts';
import { readCursor, toPage } from '#core/paging.ts';
import type { Period } from '#http/validate.ts';
import { ALWAYS, allOf, anyOf, type Sql, sql } from '#platform/db/sql.ts';
import { parseTextQuery } from '#shared/catalog/text-query.ts';
import type { DatasetKind } from '#shared/contract/sources.ts';
import type { Matches, ModuleSearch, Question } from '../module-search.ts';
import { describeCredential, loadInScope, presentCredentials } from './present.ts';
import { credentialQuery } from './query.ts';

const inDatasets = (datasets: Dataset[]): Sql => sql`dataset_id IN (${datasets.map(({ id }) => id)})`;

/** By the date that is shown: the infection's, the breach's, or else the arrival's. */
function datedWithin(period: Period, datasets: Dataset[]): Sql {
  const [from, to] = [period.from.getTime(), period.to.getTime()];
  const dated = datasets.filter(({ breachDate }) => breachDate && breachDate >= period.from && breachDate <= period.to);
  const undated = datasets.filter(({ breachDate }) => !breachDate);
  return anyOf([
    sql`EXISTS (SELECT 1 FROM records WHERE records.id = credentials.record_id AND happened_at BETWEEN ${from} AND ${to})`,
    sql`record_id IS NULL AND ${inDatasets(dated)}`,
    sql`record_id IS NULL AND ${inDatasets(undated)} AND arrived_at BETWEEN ${from / 1000} AND ${to / 1000}`,
  ]);
}

async function find(question: Question, hasDevices: boolean): Promise<Matches> {
  const { context, member, datasets, type, query, period, order, cursor, limit } = question;
  const { db, corpus } = context;
  if (type === 'password') {
    requirePermission(member, 'unmask');
    await recordActivity(db, member, 'passwordSearched');
  }
  const scope = await loadScope(db, member.organisationId);
  const { hosts, condition = ALWAYS, walk, confirm, countsOutside } = credentialQuery(question, scope, hasDevices);
  const isOutsideScope = hosts ? !isInside(hosts, scope) : scope.sites.length === 0;

  // The scope is in every statement. Whichever of the query and the scope is narrower chooses the index.
  const narrower = hosts && !isOutsideScope ? hosts : scope;
  const few = narrower === hosts ? await narrowToHosts(corpus, hosts, scope) : undefined;
  const walks = walk ? [walk] : (few?.walks ?? (await walksOver(corpus, narrower)));
  const where = allOf([
    few?.matching ?? allOf([matchesHosts(scope), hosts ? matchesHosts(hosts) : ALWAYS]),
    condition,
    inDatasets(datasets),
    period ? datedWithin(period, datasets) : ALWAYS,
  ]);
  const [last = 0] = readCursor(cursor, 1, order);
  const onward = order === 'DESC' ? sql`id < ${last}` : sql`id > ${last}`;
  const rows = await findCredentials(corpus, walks, { where: allOf([onward, where]), order, limit: limit + 1 });

  const counts =
    hosts && countsOutside ? withDatasets(await countByDataset(corpus, hosts, scope), datasets) : undefined;
  // A first page that is not full is all that there is.
  const isWhole = !cursor && rows.length <= limit;
  const total = isWhole
    ? rows.length
    : counts && !period
      ? counts.reduce((sum, [{ inScope }]) => sum + inScope, 0)
      : await countCredentials(corpus, walks, where);
  const page = toPage(rows, limit, total, (row) => [row.id]);
  const otherEnd =
    page.nextCursor && !cursor
      ? await findCredentials(corpus, walks, { where, order: order === 'DESC' ? 'ASC' : 'DESC', limit: 1 })
      : [];
  const arrivals = [...rows, ...otherEnd].map((row) => row.arrivedAt).sort((a, b) => a.getTime() - b.getTime());
  const [from, to] = [arrivals[0], arrivals.at(-1)];
  return {
    ...page,
    items: await presentCredentials(question, scope, confirm ? page.items.filter(confirm) : page.items),
    detected: from && to && { from, to },
    highlights: total === 0 || type === 'password' || type === 'country' ? [] : parseTextQuery(query).wanted,
    emptyBecause: isOutsideScope ? 'outside_scope' : undefined,
    outsideScope: counts
      ?.map(([{ total, inScope }, dataset]) => ({
        source: creditOf(dataset),
        date: dataset.breachDate ?? dataset.createdAt,
        count: total - inScope,
      }))
      .filter(({ count }) => count > 0),
  };
}

export function credentialSearch(kind: Exclude<DatasetKind, 'records'>): ModuleSearch {
  return {
    async datasets(corpus) {
      // Lines that were taken out of pages and messages are lists too.
      const all = await loadDatasets(corpus, { kind: kind === 'list' ? [kind, 'records'] : [kind] });
      return all.filter((dataset) => dataset.kind === kind || dataset.lastCredentialId !== null);
    },
    find: (question) => find(question, kind === 'stealer'),
    load: loadInScope,
    describe: describeCredential,
  };
}
