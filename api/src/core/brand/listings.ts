import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { isAccusing } from '#shared/catalog/threats.ts';
import { type Dataset, pairWithDatasets } from '../intel/datasets.ts';
import { domainKey } from '../intel/host-keys.ts';
import { identityLabel } from '../threats/indicator.ts';
import { labelled } from '../threats/matching.ts';
import { type Report, selectReports } from '../threats/reports.ts';
import type { UnsavedLookalike } from './lookalikes.ts';

const MOST_THREATS = 50;

export type Listing = [Report, Dataset];

/** The reports on these threats, or these reports, that accuse. */
export async function loadListings(corpus: Database, by: 'id' | 'threat', ids: number[]): Promise<Listing[]> {
  if (ids.length === 0) return [];
  const reports = await selectReports(corpus, by === 'id' ? sql`id IN (${ids})` : sql`threat_id IN (${ids})`);
  return (await pairWithDatasets(corpus, reports)).filter(([{ data }]) => isAccusing(data.status));
}

/** What the feeds now hold against a lookalike, oldest first. */
export async function listingsOf(corpus: Database, { host, subject, isSample }: UnsavedLookalike): Promise<Listing[]> {
  const threats = host
    ? sql`SELECT id AS threat_id FROM threats WHERE host_key IN (${[subject, `www.${subject}`].map(domainKey)})`
    : labelled([identityLabel({ type: 'url', value: subject })]);
  const rows = await corpus.select<{ threat_id: number }>(
    sql`${threats} ORDER BY threat_id DESC LIMIT ${MOST_THREATS}`,
  );
  const listings = await loadListings(
    corpus,
    'threat',
    rows.map((row) => row.threat_id),
  );
  return listings.filter(([, dataset]) => dataset.isSample === isSample);
}
