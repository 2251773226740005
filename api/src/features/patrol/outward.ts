import type { Member } from '#core/access/member.ts';
import { looksOutward } from '#core/patrols/rule.ts';
import { rateLimit } from '#http/rate-limit.ts';
import type { Context } from '#platform/context.ts';
import { HOUR } from '#platform/time.ts';

/** Each of these uses someone's website, or the operator's allowance at X. */
const outwardByHand = rateLimit('patrol.outward-by-hand', 30, HOUR);

export async function countIfOutward(
  context: Context,
  { organisationId }: Member,
  ...detections: Parameters<typeof looksOutward>[0][]
): Promise<void> {
  if (detections.some(looksOutward)) await outwardByHand.spend(context, String(organisationId));
}
