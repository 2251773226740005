import { recordActivity } from '#core/audit/activity.ts';
import { loadCredentials } from '#core/intel/credential-reader.ts';
import { quotas, requestsOf } from '#core/quota/quota.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { type Feature, route } from '#http/route.ts';
import { periodOf } from '#http/validate.ts';
import { findRow } from '#platform/db/direct.ts';
import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { getQuota, getTrends, openDetail, SEARCH_PAGE_SIZE, search, unmask } from '#shared/contract/search.ts';
import { ask } from './ask.ts';
import { downloadRoute } from './download.ts';
import { exportRoute } from './export.ts';
import { globalSearchRoute } from './global-search.ts';
import { forgetSearchesJob, historyRoutes, remember } from './history.ts';
import { importantRoutes, withImportance } from './important.ts';
import { openModule, resultIn } from './modules.ts';

export const searchFeature: Feature = {
  jobs: [forgetSearchesJob],
  routes: [
    globalSearchRoute,
    exportRoute,
    downloadRoute,
    ...historyRoutes,
    ...importantRoutes,

    route(search, async (call) => {
      const { context, input, member, waiveCharge } = call;
      const open = await openModule(call, input.segment);
      const isOpening = !input.cursor;
      const answer = await ask(open, input, { limit: SEARCH_PAGE_SIZE, isOpening });
      if (answer.outcome === 'unreachable') waiveCharge();
      if (isOpening) await remember(context.db, member, input, answer);
      return { ...answer, items: await withImportance(open, answer.items) };
    }),

    route(openDetail, async (call) => {
      const open = await openModule(call, call.input.segment);
      const detail = await open.module.describe(open, await resultIn(open, call.input.id));
      const [item = detail.item] = await withImportance(open, [detail.item]);
      const onDevice = detail.onDevice && {
        ...detail.onDevice,
        logins: await withImportance(open, detail.onDevice.logins),
      };
      return { ...detail, item, onDevice };
    }),

    route(unmask, async (call) => {
      const {
        context: { db, corpus, vault },
        input,
        member,
      } = call;
      const result = await resultIn(await openModule(call, input.segment), input.id);
      const [credential] = await loadCredentials(corpus, [result.id]);
      if (result.kind !== 'credential' || !credential) throw notFound();
      if (result.isCustomer) throw refuse(403, 'customer_password');
      if (result.secretKind === 'none') throw refuse(404, 'no_password');

      const password = vault.open(credential.secret);
      const reason = password.length < 4 ? input.reason : input.reason.replaceAll(password, PASSWORD_MASK);
      await recordActivity(db, member, 'passwordUnmasked', { login: result.login, source: result.source.name, reason });
      return { password };
    }),

    route(getTrends, async (call) => {
      const open = await openModule(call, call.input.segment);
      if (!open.module.trends) throw notFound();
      return open.module.trends(open, periodOf(call.input, call.member.organisation.timeZone));
    }),

    route(getQuota, async ({ context, member: { organisationId } }) => {
      const quota = await findRow(context.db, quotas, { organisationId });
      if (!quota) throw refuse(403, 'license_expired');
      return { ...requestsOf(quota), expiresAt: quota.expiresAt };
    }),
  ],
};
