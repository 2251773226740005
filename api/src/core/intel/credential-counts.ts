// Running totals of credentials: in `credential_counts` for each pair of an address's host and a site's,
// and in `host_counts` for each host alone, because a large domain is paired with thousands of others.
import type { Database } from '#platform/db/database.ts';

export interface CountChange {
  /** Ids of hosts, or 0 for none. */
  email: number;
  site: number;
  datasetId: number;
  /** Negative for credentials that were removed. */
  total: number;
}

/** Whatever adds or removes credentials calls this in the same transaction. */
export async function changeCounts(corpus: Database, changes: CountChange[]): Promise<void> {
  const pairs = changes.map(({ email, site, datasetId, total }) => [email, site, datasetId, total]);
  await corpus.addToCounters('credential_counts', ['email_host_id', 'site_host_id', 'dataset_id'], 'total', pairs);
  for (const [datasetId, inDataset] of Map.groupBy(changes, (change) => change.datasetId)) {
    for (const side of ['email', 'site'] as const) {
      const totals = new Map<number, number>();
      for (const { [side]: host, total } of inDataset) if (host) totals.set(host, (totals.get(host) ?? 0) + total);
      const rows = [...totals].map(([host, total]) => [host, side, datasetId, total]);
      await corpus.addToCounters('host_counts', ['host_id', 'side', 'dataset_id'], 'total', rows);
    }
  }
}
