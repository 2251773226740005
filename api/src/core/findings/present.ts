import type { z } from 'zod';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import type { finding } from '#shared/contract/findings.ts';
import { nameOf, users } from '../access/users.ts';
import { datasetsHiddenFrom, OUTSIDE, shownTo } from '../intel/restricted.ts';
import { type Finding, type SightingFields, type StoredReason, sightings, worstOf } from './findings.ts';

export type PresentedFinding = z.input<typeof finding>;

const sightingsOf = async (
  db: Database,
  organisationId: number,
  rows: Finding[],
): Promise<Map<number, SightingFields[]>> =>
  Map.groupBy(
    await sightings(db).findAll({
      where: { organisationId, findingId: rows.map(({ id }) => id) },
      order: ['id'],
    }),
    (sighting) => sighting.findingId,
  );

function sourcesOf(seen: SightingFields[] = []): PresentedFinding['sources'] {
  const byDataset = Map.groupBy(seen, (sighting) => sighting.datasetId);
  return [...byDataset.values()].flatMap(([first]) => (first ? { ...first.source, seenAt: first.seenAt } : []));
}

async function present(
  db: Database,
  organisationId: number,
  rows: Finding[],
  seen: Map<number, SightingFields[]>,
): Promise<PresentedFinding[]> {
  const id = rows.flatMap((row) => row.assigneeId ?? []);
  const assignees = id.length > 0 ? await users(db).findAll({ where: { organisationId, id } }) : [];
  return rows.map((row) => {
    const user = assignees.find((each) => each.id === row.assigneeId);
    return {
      ...row.get(),
      sources: sourcesOf(seen.get(row.id)),
      assignee: user ? { id: user.id, name: nameOf(user) } : null,
      doneSteps: row.doneSteps ?? [],
      changedAt: row.changedAt ?? row.createdAt,
    };
  });
}

/** Adds to each finding its sources, each with when it was first seen there. */
export async function withSources(db: Database, organisationId: number, rows: Finding[]): Promise<PresentedFinding[]> {
  return present(db, organisationId, rows, await sightingsOf(db, organisationId, rows));
}

/**
 * The same for an answer that leaves Ronda. A finding that a restricted source also knows is told as its other sources
 * tell it, and one that has no other is left out. Its severity is Ronda's own judgement, and stays.
 */
export async function withFreeSources(
  context: Context,
  organisationId: number,
  rows: Finding[],
): Promise<PresentedFinding[]> {
  const all = await sightingsOf(context.db, organisationId, rows);
  const hidden = await datasetsHiddenFrom(context.corpus, OUTSIDE);
  const freeOf = (id: number): SightingFields[] =>
    shownTo(OUTSIDE, all.get(id) ?? []).filter(({ datasetId }) => !hidden.includes(datasetId));
  const shown = rows.filter(({ id }) => freeOf(id).length > 0);
  const free = new Map(shown.map(({ id }) => [id, freeOf(id)]));
  return (await present(context.db, organisationId, shown, free)).map((finding) => {
    const own = free.get(finding.id) ?? [];
    const isAllFree = own.length === all.get(finding.id)?.length;
    const { subject, reasons, evidence } = isAllFree ? finding : worstOf(own.map(({ description }) => description));
    return { ...finding, subject, reasons: shownTo<StoredReason>(OUTSIDE, reasons), evidence };
  });
}
