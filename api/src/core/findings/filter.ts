import { Op } from 'sequelize';
import type { Context } from '#platform/context.ts';
import { dayOf, endOfDay, startOfDay } from '#platform/days.ts';
import { openStatuses } from '#shared/catalog/findings.ts';
import type { FindingFilter } from '#shared/contract/findings.ts';
import { refang } from '#shared/indicators/defang.ts';
import { invalidField } from '../refusal.ts';
import type { FindingCondition } from './findings.ts';
import { visibleFor } from './reader.ts';

const KEV_REASONS = ['exploited', 'used-by-ransomware'];

/** A member, or a job that reads for the organisation. */
interface Reader {
  organisation: { id: number; timeZone: string };
  user?: { id: number };
  apiKey?: object;
}

/** Either end may be left open. */
function requireInOrder(field: string, first?: string, last?: string): void {
  if (first && last && first > last) throw invalidField(field, 'validation.rangeOrder');
}

/** The inbox's own condition. Whatever states a figure of the inbox counts with it. */
export async function matching(
  context: Context,
  { organisation, user, apiKey }: Reader,
  { status, severity, kind, assignee, timing, query, from, to, closedFrom, closedTo }: FindingFilter,
): Promise<FindingCondition> {
  requireInOrder('from', from, to);
  requireInOrder('closedFrom', closedFrom, closedTo);
  const zone = organisation.timeZone;
  const byTiming = {
    overdue: { status: openStatuses, dueOn: { [Op.lt]: dayOf(new Date(), zone) } },
    recent: { isHistorical: false },
    historical: { isHistorical: true },
  };
  const narrowings = [
    timing && byTiming[timing],
    // The kind comes first, so that the reasons of no other finding are read.
    kind && { kind: kind === 'kev' ? ['vulnerability', 'asset-vulnerability'] : kind },
    kind === 'kev' && { [Op.or]: KEV_REASONS.map((code) => context.db.anyContains(['reasons'], `"${code}"`)) },
    query && context.db.anyContains(['subject'], refang(query)),
    from && { createdAt: { [Op.gte]: startOfDay(from, zone) } },
    to && { createdAt: { [Op.lte]: endOfDay(to, zone) } },
    closedFrom && { closedAt: { [Op.gte]: startOfDay(closedFrom, zone) } },
    closedTo && { closedAt: { [Op.lte]: endOfDay(closedTo, zone) } },
  ];
  return {
    ...(await visibleFor(context, { organisationId: organisation.id, apiKey })),
    ...(status && { status: status === 'open' ? openStatuses : status }),
    ...(severity && { severity }),
    ...(assignee && { assigneeId: assignee === 'me' ? (user?.id ?? 0) : assignee === 'nobody' ? null : assignee }),
    [Op.and]: narrowings.flatMap((condition) => condition || []),
  };
}
