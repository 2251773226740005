import { loadScope, placeInScope } from '#core/access/scope.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { loadCredentials } from '#core/intel/credential-reader.ts';
import { type Dataset, statusOf } from '#core/intel/datasets.ts';
import { quotas, requestsOf } from '#core/quota/quota.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { type Feature, route } from '#http/route.ts';
import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { getQuota, search, unmask } from '#shared/contract/search.ts';
import type { Answer, Matches } from './module-search.ts';
import { moduleAt } from './modules.ts';

/** "Nothing found" is said only when nothing else could explain an empty answer. */
function outcomeOf({ total, isOutsideScope }: Matches, datasets: Dataset[], failing: Dataset[]): Answer['outcome'] {
  if (total > 0) return 'found';
  if (failing.length === 0 && datasets.every((dataset) => dataset.size === 0)) return 'no_source';
  if (isOutsideScope) return 'outside_scope';
  return failing.length > 0 ? 'source_failing' : 'nothing_found';
}

export const searchFeature: Feature = {
  routes: [
    route(search, async ({ context, input, member }) => {
      const module = moduleAt(input.segment);
      const type = module.types.find((each) => each === input.type);
      if (!type) throw invalidField('type', 'validation.oneOf', { choices: module.types.join(', ') });
      const datasets = await module.datasets(context.corpus);
      const matches = await module.find({ context, member, datasets, type, query: input.query, cursor: input.cursor });
      const failing = datasets.filter((dataset) => statusOf(dataset) === 'failed');
      return {
        ...matches,
        outcome: outcomeOf(matches, datasets, failing),
        failingSources: failing.map((dataset) => dataset.name),
        outsideScope: matches.outsideScope ?? [],
      };
    }),

    route(unmask, async ({ context: { db, corpus, vault }, input, member }) => {
      const datasets = await moduleAt(input.segment).datasets(corpus);
      const [credential] = await loadCredentials(corpus, [input.id]);
      const dataset = datasets.find(({ id }) => id === credential?.datasetId);
      if (!credential || !dataset) throw notFound();
      const { byEmail, bySite, isCustomer } = placeInScope(await loadScope(db, member.organisationId), credential);
      // Another organisation's credential answers exactly as one that does not exist.
      if (!byEmail && !bySite) throw notFound();
      if (isCustomer) throw refuse(403, 'customer_password');

      const password = vault.open(credential.secret);
      const reason = password.length < 4 ? input.reason : input.reason.replaceAll(password, PASSWORD_MASK);
      await recordActivity(db, member, 'passwordUnmasked', { login: credential.login, source: dataset.name, reason });
      return { password };
    }),

    route(getQuota, async ({ context, member: { organisationId } }) => {
      const quota = await quotas(context.db).findOne({
        where: { organisationId },
        rejectOnEmpty: refuse(403, 'license_expired'),
      });
      return { ...requestsOf(quota), expiresAt: quota.expiresAt };
    }),
  ],
};
