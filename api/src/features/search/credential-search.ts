import { loadScope, placeInScope, type Scope } from '#core/access/scope.ts';
import { recordActivity } from '#core/audit/activity.ts';
import {
  countByDataset,
  countCredentials,
  findCredentials,
  type HostFilter,
  matchesHosts,
  type StoredCredential,
  walksOver,
} from '#core/intel/credential-reader.ts';
import { creditOf, type Dataset, loadDatasets, withDatasets } from '#core/intel/datasets.ts';
import { isCovered } from '#core/intel/host-keys.ts';
import { readCursor, toPage } from '#core/paging.ts';
import { refuse } from '#core/refusal.ts';
import { ALWAYS, sql } from '#platform/db/sql.ts';
import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { SEARCH_PAGE_SIZE } from '#shared/contract/search.ts';
import { credentialQuery } from './credential-query.ts';
import type { Matches, ModuleSearch, Question } from './module-search.ts';

function isInside({ emails, sites }: HostFilter, scope: Scope): boolean {
  return (
    emails.every((range) => isCovered(range, scope.emails)) && sites.every((range) => isCovered(range, scope.sites))
  );
}

function present(row: StoredCredential, dataset: Dataset, scope: Scope): Matches['items'][number] {
  const { id, login, secretKind, url, arrivedAt } = row;
  return {
    kind: 'credential',
    id,
    login,
    password: PASSWORD_MASK,
    secretKind,
    url,
    isCustomer: placeInScope(scope, row).isCustomer,
    source: creditOf(dataset),
    date: dataset.breachDate ?? arrivedAt,
    detectedAt: arrivedAt,
  };
}

async function find({ context, member, datasets, type, query, cursor }: Question): Promise<Matches> {
  const { db, corpus, vault } = context;
  if (type === 'password') {
    if (!member.permissions.includes('unmask')) throw refuse(403, 'permission_denied');
    await recordActivity(db, member, 'passwordSearched');
  }
  const scope = await loadScope(db, member.organisationId);
  const { hosts, condition, walk, confirm, countsOutside } = credentialQuery(type, query, vault, scope);
  const isOutsideScope = hosts ? !isInside(hosts, scope) : scope.sites.length === 0;

  // The scope is in every statement. Whichever of the query and the scope is narrower chooses the index.
  const walks = walk ? [walk] : await walksOver(corpus, hosts && !isOutsideScope ? hosts : scope);
  const where = sql`${matchesHosts(scope)} AND ${hosts ? matchesHosts(hosts) : ALWAYS} AND ${condition ?? ALWAYS}
    AND dataset_id IN (${datasets.map((dataset) => dataset.id)})`;
  const [before = 0] = readCursor(cursor, 1);
  const rows = await findCredentials(corpus, walks, {
    where: sql`id < ${before} AND ${where}`,
    order: 'DESC',
    limit: SEARCH_PAGE_SIZE + 1,
  });

  const counts =
    hosts && countsOutside ? withDatasets(await countByDataset(corpus, hosts, scope), datasets) : undefined;
  const total =
    counts?.reduce((sum, [{ inScope }]) => sum + inScope, 0) ?? (await countCredentials(corpus, walks, where));
  const page = toPage(rows, SEARCH_PAGE_SIZE, total, (row) => [row.id]);
  const confirmed = confirm ? page.items.filter(confirm) : page.items;
  return {
    ...page,
    items: withDatasets(confirmed, datasets).map(([row, dataset]) => present(row, dataset, scope)),
    isOutsideScope,
    outsideScope: counts
      ?.filter(([{ total, inScope }]) => total > inScope)
      .map(([{ total, inScope }, dataset]) => ({
        source: creditOf(dataset),
        date: dataset.breachDate ?? dataset.createdAt,
        count: total - inScope,
      })),
  };
}

export function credentialSearch(kind: 'breach' | 'list'): ModuleSearch {
  return { datasets: (corpus) => loadDatasets(corpus, { kind: [kind] }), find };
}
