import type { z } from 'zod';
import type { Database } from '#platform/db/database.ts';
import type { finding } from '#shared/contract/findings.ts';
import { type Finding, sightings } from './findings.ts';

export type PresentedFinding = z.input<typeof finding>;

/** Adds to each finding its sources, each with when it was first seen there. */
export async function withSources(db: Database, organisationId: number, rows: Finding[]): Promise<PresentedFinding[]> {
  const seen = await sightings(db).findAll({
    where: { organisationId, findingId: rows.map((row) => row.id) },
    order: ['id'],
  });
  const byFinding = Map.groupBy(seen, (sighting) => sighting.findingId);
  return rows.map((row) => {
    const byDataset = Map.groupBy(byFinding.get(row.id) ?? [], (sighting) => sighting.datasetId);
    const sources = [...byDataset.values()].flatMap(([first]) =>
      first ? { ...first.source, seenAt: first.seenAt } : [],
    );
    return { ...row.get(), sources };
  });
}
