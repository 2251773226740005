import type { z } from 'zod';
import { organisations, withOrganisationLocked } from '#core/access/organisations.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { refuse } from '#core/refusal.ts';
import { type OwnerConsent, targetEmails } from '#core/target-emails.ts';
import { forgetOutsiders } from '#core/watches/credentials/outsiders.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { type Route, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { MINUTE } from '#platform/time.ts';
import { answerAsOwner, checkOwnerLink } from '#shared/contract/breach-alert.ts';
import { consentOfLink, stateForOwner } from './owners.ts';

const answers = rateLimit('breach-alert.answers', 20, 10 * MINUTE);

async function present(db: Database, consent: OwnerConsent): Promise<z.input<typeof answerAsOwner.output>> {
  const { name } = await organisations(db).findByPk(consent.organisationId, { rejectOnEmpty: true });
  return { organisation: name, email: consent.email, state: stateForOwner(consent) };
}

export const ownerRoutes: Route[] = [
  route(checkOwnerLink, async ({ context, input }) => present(context.db, await consentOfLink(context, input.token))),

  route(answerAsOwner, async ({ context, input: { token, agrees } }) => {
    const { db, queue } = context;
    const { id, organisationId, email } = await consentOfLink(context, token, agrees);
    if (agrees) await answers.spend(context, String(id));
    const consent = await withOrganisationLocked(db, organisationId, async () => {
      const current = await consentOfLink(context, token);
      const state = agrees ? 'confirmed' : 'withdrawn';
      if (current.state === state) return current;
      const isListed = (await targetEmails(db).count({ where: { organisationId, email, isFormer: false } })) > 0;
      if (agrees && (!isListed || stateForOwner(current) === 'expired')) throw refuse(403, 'link_invalid');
      if (!agrees) await forgetOutsiders(db, organisationId, [email]);
      await recordActivity(db, { organisationId }, agrees ? 'ownerConfirmed' : 'ownerWithdrew', { email });
      return current.update({ state });
    });
    await queue.enqueue(watchJob, undefined);
    return present(db, consent);
  }),
];
