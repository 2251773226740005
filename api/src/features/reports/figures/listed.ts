import type { Organisation } from '#core/access/organisations.ts';
import { matching } from '#core/findings/filter.ts';
import { findings, mostSevere } from '#core/findings/findings.ts';
import { type PresentedFinding, withFreeSources } from '#core/findings/present.ts';
import { visibleOutside } from '#core/findings/restricted.ts';
import type { Context } from '#platform/context.ts';
import type { FindingFilter } from '#shared/contract/findings.ts';

export interface Listed {
  total: number;
  /** Counted, but never listed: their sources' terms forbid passing them on. */
  withheld: number;
  rows: PresentedFinding[];
}

/** The most severe of the findings that the inbox gives for a filter. */
export async function listMostSevere(
  context: Context,
  organisation: Organisation,
  filter: FindingFilter,
  limit: number,
): Promise<Listed> {
  const { db } = context;
  const where = await matching(context, { organisation }, filter);
  const free = { ...where, ...(await visibleOutside(context, organisation.id)) };
  const total = await findings(db).count({ where });
  return {
    total,
    withheld: total - (await findings(db).count({ where: free })),
    rows: await withFreeSources(context, organisation.id, await mostSevere(db, free, limit)),
  };
}
