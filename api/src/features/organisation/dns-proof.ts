import { type Claim, claims, markVerified } from '#core/access/claims.ts';
import { recordActivity } from '#core/audit/activity.ts';
import type { Context } from '#platform/context.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import type { Resolver } from '#platform/net/resolver.ts';
import { DAY, fromNow, HOUR } from '#platform/time.ts';

const GRACE_BEFORE_LAPSE = 7 * DAY;

export const txtRecordOf = (claim: Claim): string => `ronda-verification=${claim.token}`;

/** Throws when DNS gives no answer either way. */
export async function hasTxtRecord(resolver: Resolver, claim: Claim): Promise<boolean> {
  // Some DNS consoles keep the quotes that were pasted with the value.
  return (await resolver.txt(claim.value)).some((record) => record.replaceAll('"', '').trim() === txtRecordOf(claim));
}

async function recheck({ db, resolver }: Context, claim: Claim): Promise<void> {
  const actor = { organisationId: claim.organisationId };
  if (await hasTxtRecord(resolver, claim)) {
    await (claim.status === 'lapsed' ? markVerified(db, actor, claim, 'dns') : claim.update({ missingSince: null }));
  } else if (!claim.missingSince) {
    await claim.update({ missingSince: new Date() });
  } else if (claim.status === 'verified' && claim.missingSince <= fromNow(-GRACE_BEFORE_LAPSE)) {
    await db.transaction(async () => {
      await claim.update({ status: 'lapsed' });
      await recordActivity(db, actor, 'claimLapsed', { value: claim.value });
    });
  }
}

export const recheckDomainsJob: JobKind<Context> = {
  name: 'recheck domains',
  every: 6 * HOUR,
  async run(context, { signal }) {
    for (const claim of await claims(context.db).findAll({
      where: { method: 'dns', organisationId: ANY_ORGANISATION },
    })) {
      signal.throwIfAborted();
      await recheck(context, claim).catch((error) =>
        context.log.warn({ error, domain: claim.value }, 'domain not rechecked'),
      );
    }
  },
};
