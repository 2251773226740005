import { recordActivity } from '#core/audit/activity.ts';
import { brandJob, makeDue, runDueChecks } from '#core/brand/checks/job.ts';
import { generateLookalikes } from '#core/brand/names/generate.ts';
import { wholeList } from '#core/paging.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { HOUR, MINUTE } from '#platform/time.ts';
import { checkBrands, getProtection, listCandidates } from '#shared/contract/brand.ts';
import { allowlistRoutes } from './allowlist-routes.ts';
import { lookalikeRoutes } from './lookalike-routes.ts';
import { describeProtection } from './overview.ts';
import { brandSamples } from './samples.ts';
import { takedownRoutes } from './takedown-routes.ts';
import { readDomain } from './typed-domain.ts';

const fullChecks = rateLimit('brand.full-checks', 6, HOUR);
const generations = rateLimit('brand.generations', 120, MINUTE);

export const brandFeature: Feature = {
  routes: [
    route(getProtection, ({ context, member }) => describeProtection(context, member)),

    route(listCandidates, async ({ context, input, member }) => {
      await generations.spend(context, String(member.organisationId));
      const items = generateLookalikes(readDomain(input.domain, 'domain'));
      return wholeList(items);
    }),

    route(checkBrands, async ({ context, member }) => {
      await fullChecks.spend(context, String(member.organisationId));
      await makeDue(context.db, member.organisationId);
      await recordActivity(context.db, member, 'lookalikesChecked');
      await context.queue.enqueue(brandJob, undefined);
      return DONE;
    }),

    ...lookalikeRoutes,
    ...takedownRoutes,
    ...allowlistRoutes,
  ],
  jobs: [brandJob],
  async patrolNow(context, signal) {
    await makeDue(context.db, ANY_ORGANISATION);
    await runDueChecks(context, signal);
  },
  samples: brandSamples,
};
