import type { Database } from '#platform/db/database.ts';
import { join, raw, type SqlValue, sql } from '#platform/db/sql.ts';
import { isAccusing } from '#shared/catalog/threats.ts';
import type { Threat } from '../intel/kinds/threat.ts';
import { identityLabel, isWholeHost } from './indicator.ts';
import { displayName, knownFamily, nameLabel } from './names.ts';
import { firstSeenOf, lapseOf, latest, type Report, selectReports, statusAt } from './reports.ts';

// A row of `threats`, with its labels, is worked out from its reports and is only there to be searched.

type Columns = Record<string, SqlValue>;

/** Rows that change alike, as all do when a list is read again, take one statement. */
export async function updateRows(corpus: Database, table: string, rows: [id: number, Columns][]): Promise<void> {
  for (const alike of Map.groupBy(rows, ([, columns]) => JSON.stringify(columns)).values()) {
    const changes = Object.entries(alike[0]?.[1] ?? {}).map(([name, value]) => sql`${raw(name)} = ${value}`);
    const ids = alike.map(([id]) => id);
    if (changes.length > 0)
      await corpus.execute(sql`UPDATE ${raw(table)} SET ${join(changes, ', ')} WHERE id IN (${ids})`);
  }
}

export function mergedColumns(reports: Report[], now: number): Columns {
  const status = statusAt(now, reports);
  const lapse = latest(reports.filter(({ data }) => data.status === status).map(lapseOf));
  const lapses = lapse > now && Number.isFinite(lapse);
  return {
    lists_host: Number(isAccusing(status) && reports.some(({ data }) => isWholeHost(data))),
    first_seen: firstSeenOf(reports),
    status,
    lapses_at: lapses ? lapse : null,
    later_status: lapses ? statusAt(lapse, reports) : status,
  };
}

function labelsOf(threat: Threat): string[] {
  const { type, families = [], tags = [], hashes = [], brand, event, fileName } = threat;
  return [
    ...(type === 'domain' || type === 'ip' ? [] : [identityLabel(threat)]),
    ...hashes.map((value) => identityLabel({ type: 'hash', value })),
    ...[...families, ...tags, brand, event, fileName].flatMap((name) => (name ? nameLabel(name) : [])),
  ];
}

function namesOf({ feed, brand, families = [], tags = [] }: Threat): string[][] {
  const names = feed === 'phishing' ? [brand] : [...families, ...tags.map(knownFamily)];
  return names.flatMap((name) => (name ? [[nameLabel(name), feed, displayName(name)]] : []));
}

/** Brings these threats up to date with their reports, and removes those that have none left. */
export async function mergeThreats(corpus: Database, ids: number[], relabelledIds = ids): Promise<void> {
  const now = Date.now();
  const reports = await selectReports(corpus, sql`threat_id IN (${ids})`);
  const byThreat = Map.groupBy(reports, (report) => report.threatId);
  await corpus.execute(sql`DELETE FROM threats WHERE id IN (${ids.filter((id) => !byThreat.has(id))})`);

  const rows = await corpus.select<Columns & { id: number }>(
    sql`SELECT id, lists_host, first_seen, status, lapses_at, later_status FROM threats WHERE id IN (${ids})`,
  );
  const changes = rows.map((row): [number, Columns] => {
    const merged = Object.entries(mergedColumns(byThreat.get(row.id) ?? [], now));
    return [row.id, Object.fromEntries(merged.filter(([name, value]) => row[name] !== value))];
  });
  await updateRows(corpus, 'threats', changes);

  const relabelled = [...new Set(relabelledIds)].flatMap((id) => byThreat.get(id) ?? []);
  const labels = relabelled.flatMap(({ threatId, data }) => labelsOf(data).map((label) => [label, threatId]));
  const names = relabelled.flatMap(({ data }) => namesOf(data));
  await corpus.execute(sql`DELETE FROM threat_labels WHERE threat_id IN (${relabelledIds})`);
  await corpus.insertNew('threat_labels', ['label', 'threat_id'], labels);
  await corpus.insertNew('threat_names', ['label', 'feed', 'name'], names);
}
