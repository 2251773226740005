import type { WhereOptions } from 'sequelize';
import type { z } from 'zod';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import type { finding } from '#shared/contract/findings.ts';
import { nameOf, users } from '../access/users.ts';
import { type Finding, type SightingFields, sightings, worstOf } from './findings.ts';
import { freeSightings } from './restricted.ts';

export type PresentedFinding = z.input<typeof finding>;

const sightingsOf = async (
  db: Database,
  organisationId: number,
  rows: Finding[],
  only: WhereOptions<SightingFields> = {},
): Promise<Map<number, SightingFields[]>> =>
  Map.groupBy(
    await sightings(db).findAll({
      where: { ...only, organisationId, findingId: rows.map(({ id }) => id) },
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
  const free = await sightingsOf(context.db, organisationId, rows, await freeSightings(context));
  const shown = rows.filter(({ id }) => free.has(id));
  return (await present(context.db, organisationId, shown, free)).map((finding) => {
    const own = free.get(finding.id) ?? [];
    if (own.length === all.get(finding.id)?.length) return finding;
    const { subject, reasons, evidence } = worstOf(own.map(({ description }) => description));
    return { ...finding, subject, reasons, evidence };
  });
}
