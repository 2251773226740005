import type { Context } from '#platform/context.ts';
import { type Finding, type FindingCondition, visibleTo } from './findings.ts';
import { type PresentedFinding, withFreeSources, withSources } from './present.ts';
import { visibleOutside } from './restricted.ts';

/** A person sees all of the organisation's findings; a key, only what may be passed on. */
interface Reader {
  organisationId: number;
  apiKey?: object;
}

export function visibleFor(context: Context, { organisationId, apiKey }: Reader): Promise<FindingCondition> {
  return apiKey ? visibleOutside(context, organisationId) : visibleTo(context.db, organisationId);
}

export function presentFor(
  context: Context,
  { organisationId, apiKey }: Reader,
  rows: Finding[],
): Promise<PresentedFinding[]> {
  return apiKey ? withFreeSources(context, organisationId, rows) : withSources(context.db, organisationId, rows);
}
