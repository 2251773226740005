import type { Member } from '#core/access/member.ts';
import { requirePermission } from '#core/access/require-permission.ts';
import { Refusal } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { SECOND } from '#platform/time.ts';
import { type CollectionName, collectionPermissions } from '#shared/catalog/exchange.ts';
import { catchUp } from './journal/catch-up.ts';
import { type Journal, openJournal } from './journal/journal.ts';

/** How long a request helps to publish. What is left then is for the job, or the next request. */
const PATIENCE = 8 * SECOND;

export const maySee = ({ permissions }: Member, name: CollectionName): boolean =>
  permissions.includes(collectionPermissions[name]);

/** The member's own journal of that name, brought up to date as far as time allows. */
export async function journalFor(
  context: Context,
  member: Member,
  name: CollectionName,
  patience = PATIENCE,
): Promise<Journal> {
  requirePermission(member, collectionPermissions[name]);
  return catchUp(context, await openJournal(context.db, name, member.organisationId), AbortSignal.timeout(patience));
}

/** For an answer that its reader takes for the whole, as a firewall does. */
export function whole(journal: Journal): Journal {
  if (journal.isReady) return journal;
  throw new Refusal(503, 'exchange_preparing', {
    message: { key: 'errors.exchange_preparing' },
    retryAfterSeconds: 60,
  });
}

/** The threat feeds, and the organisation's lookalikes for a member who may see those. */
export async function indicatorJournals(context: Context, member: Member): Promise<Journal[]> {
  const threats = whole(await journalFor(context, member, 'threats'));
  return maySee(member, 'lookalikes') ? [threats, await journalFor(context, member, 'lookalikes')] : [threats];
}
