import type { z } from 'zod';
import { addClaim, type Claim, claims, markVerified, normaliseClaim } from '#core/access/claims.ts';
import type { Member } from '#core/access/member.ts';
import { rescheduleScans } from '#core/attack-surface/schedule.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import * as contract from '#shared/contract/organisation.ts';
import { approvalRoutes } from './approvals.ts';
import { hasTxtRecord, recheckDomainsJob, txtRecordOf } from './dns-proof.ts';

function presentClaim(claim: Claim): z.input<typeof contract.addClaim.output> {
  const { id, kind, value, status, method = null, verifiedAt = null, missingSince = null } = claim;
  return {
    id,
    kind,
    value,
    status,
    method,
    verifiedAt,
    missingSince,
    txtRecord: kind === 'domain' ? txtRecordOf(claim) : null,
  };
}

async function presentOrganisation(
  db: Database,
  { organisation, organisationId }: Member,
): Promise<z.input<typeof contract.getOrganisation.output>> {
  const own = await claims(db).findAll({ where: { organisationId }, order: ['id'] });
  return { ...organisation.get(), claims: own.map(presentClaim) };
}

function findOwnClaim(db: Database, { organisationId }: Member, id: number): Promise<Claim> {
  return claims(db).findOne({ where: { id, organisationId }, rejectOnEmpty: notFound() });
}

export const organisationFeature: Feature = {
  jobs: [recheckDomainsJob],
  routes: [
    ...approvalRoutes,

    route(contract.getOrganisation, ({ context, member }) => presentOrganisation(context.db, member)),

    route(contract.updateOrganisation, async ({ context: { db, queue }, input, member }) => {
      const zoneBefore = member.organisation.timeZone;
      const { name, brands, timeZone } = await member.organisation.update({
        ...input,
        brands: input.brands && [...new Set(input.brands)],
      });
      if (timeZone !== zoneBefore) await rescheduleScans(db, member.organisation);
      await recordActivity(db, member, 'organisationUpdated', { name, brands: brands.join(', ') });
      await queue.enqueue(watchJob, undefined);
      return presentOrganisation(db, member);
    }),

    route(contract.addClaim, async ({ context: { db, queue }, input: { kind, value }, member }) => {
      const claim = await addClaim(db, member, kind, normaliseClaim(kind, value, 'value'));
      await queue.enqueue(watchJob, undefined);
      return presentClaim(claim);
    }),

    route(contract.verifyClaim, async ({ context: { db, queue, resolver, log }, input, member }) => {
      const claim = await findOwnClaim(db, member, input.id);
      if (claim.kind !== 'domain') throw refuse(422, 'needs_operator');
      const isProven = await hasTxtRecord(resolver, claim).catch((error) => {
        log.warn({ error, domain: claim.value }, 'domain not checked');
        throw refuse(502, 'dns_failed');
      });
      if (!isProven) throw refuse(422, 'txt_missing', { domain: claim.value });
      await markVerified(db, member, claim, 'dns');
      await queue.enqueue(watchJob, undefined);
      return presentClaim(claim);
    }),

    route(contract.removeClaim, async ({ context: { db, queue }, input, member }) => {
      const claim = await findOwnClaim(db, member, input.id);
      await claim.destroy();
      await recordActivity(db, member, 'claimRemoved', { value: claim.value });
      await queue.enqueue(watchJob, undefined);
      return DONE;
    }),
  ],
};
