import type { Context } from '#platform/context.ts';
import { audienceOf } from '../intel/restricted.ts';
import { type Finding, type FindingCondition, visibleTo } from './findings.ts';
import { type PresentedFinding, withFreeSources, withSources } from './present.ts';
import { visibleOutside } from './restricted.ts';

/** A person sees all of the organisation's findings; a key, only what may be passed on. */
interface Reader {
  organisationId: number;
  apiKey?: object;
}

export function visibleFor(context: Context, reader: Reader): Promise<FindingCondition> {
  const { organisationId } = reader;
  return audienceOf(reader).isPassedOn
    ? visibleOutside(context, organisationId)
    : visibleTo(context.db, organisationId);
}

export function presentFor(context: Context, reader: Reader, rows: Finding[]): Promise<PresentedFinding[]> {
  const { organisationId } = reader;
  return audienceOf(reader).isPassedOn
    ? withFreeSources(context, organisationId, rows)
    : withSources(context.db, organisationId, rows);
}
