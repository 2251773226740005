import type { Member } from '#core/access/member.ts';
import { type Finding, findings, visibleTo } from '#core/findings/findings.ts';
import { withFreeSources } from '#core/findings/present.ts';
import type { Incident } from '#core/incidents/incidents.ts';
import { audienceOf } from '#core/intel/restricted.ts';
import { invalidField } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import { partOf } from './own-incident.ts';

interface LinkFields {
  id: number;
  organisationId: number;
  incidentId: number;
  findingId: number;
}

/** Only the link is kept, so that a finding which is hidden or removed leaves nothing of itself in an incident. */
export const links = organisationTable<Row<LinkFields>>('incident_findings', {
  id: column.id(),
  incidentId: column.number(),
  findingId: column.number(),
});

export type LinkedFinding = Pick<Finding, 'id' | 'kind' | 'severity' | 'subject' | 'reasons' | 'evidence' | 'isSample'>;

export interface Seen {
  /** What this member or key may see. */
  shown: LinkedFinding[];
  /** What may be passed on, as in a notice: each as its unrestricted sources tell it. */
  passable: LinkedFinding[];
  restricted: number;
}

export async function seenAmong(context: Context, member: Member, id: number[]): Promise<Seen> {
  const [{ db }, { organisationId }] = [context, member];
  const visible = await findings(db).findAll({
    where: { ...(await visibleTo(db, organisationId)), id },
    order: ['id'],
  });
  const passable = await withFreeSources(context, organisationId, visible);
  const shown = audienceOf(member).isPassedOn ? passable : visible;
  return { shown, passable, restricted: visible.length - passable.length };
}

export async function findingsOf(
  context: Context,
  member: Member,
  incident: Incident,
): Promise<Seen & { withheld: number }> {
  const ids = (await links(context.db).findAll({ where: partOf(incident) })).map((link) => link.findingId);
  const seen = await seenAmong(context, member, ids);
  return { ...seen, withheld: ids.length - seen.shown.length };
}

/** All of them, or a refusal that names `field`. */
export async function chosenFindings(
  context: Context,
  member: Member,
  field: string,
  ids: number[],
): Promise<LinkedFinding[]> {
  const { shown } = await seenAmong(context, member, ids);
  if (shown.length < new Set(ids).size) throw invalidField(field, 'validation.incidentFindingGone');
  return shown;
}

/** Resolves to how many were not in it yet. Samples and real findings never mix, or a real notice would count samples. */
export async function link(db: Database, incident: Incident, field: string, chosen: LinkedFinding[]): Promise<number> {
  if (chosen.some(({ isSample }) => isSample !== incident.isSample))
    throw invalidField(field, 'validation.incidentSampleMix');
  const where = partOf(incident);
  const known = await links(db).count({ where: { ...where, findingId: chosen.map(({ id }) => id) } });
  await links(db).bulkCreate(
    chosen.map(({ id }) => ({ ...where, findingId: id })),
    { ignoreDuplicates: true },
  );
  return chosen.length - known;
}
