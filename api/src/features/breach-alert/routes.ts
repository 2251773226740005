import { Op } from 'sequelize';
import { loadScope } from '#core/access/scope.ts';
import { findings, visibleTo } from '#core/findings/findings.ts';
import { coverageOf } from '#core/intel/coverage.ts';
import { loadDatasets } from '#core/intel/datasets.ts';
import { newestFirst } from '#core/paging.ts';
import { allowanceOf } from '#core/quota/limits.ts';
import { targetEmails } from '#core/target-emails.ts';
import { type Feature, route } from '#http/route.ts';
import { openStatuses } from '#shared/catalog/findings.ts';
import { listAffected, listBreaches } from '#shared/contract/breach-alert.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import { formatsYielding } from '#sources/registry.ts';
import { exposureOf } from './breaches.ts';
import { broadcastRoutes } from './broadcast-routes.ts';
import { broadcastRecipients } from './broadcasts.ts';
import { ownerRoutes } from './owner-routes.ts';
import { askOwnersJob } from './owners.ts';
import { samples } from './samples.ts';
import { targetRoutes } from './target-routes.ts';

export const breachAlertFeature: Feature = {
  jobs: [askOwnersJob],
  routes: [
    ...targetRoutes,
    ...ownerRoutes,
    ...broadcastRoutes,

    route(listAffected, async ({ context, input, member: { organisationId, organisation } }) => {
      const { db } = context;
      const ofPeople = { ...(await visibleTo(db, organisationId)), email: { [Op.ne]: null } };
      const matches = [
        ...(input.query ? [db.anyContains(['email'], input.query)] : []),
        ...(input.status ? [{ status: openStatuses }] : []),
      ];
      const page = await newestFirst(findings(db), { ...ofPeople, [Op.and]: matches }, input);
      const where = { organisationId, email: page.items.map(({ subject }) => subject) };
      const [listed, told] = [
        await targetEmails(db).findAll({ where }),
        await broadcastRecipients(db).findAll({ where, order: ['id'] }),
      ];
      const exposures = await exposureOf(context, organisationId, where.email);
      const items = page.items.map((finding) => {
        const email = finding.subject;
        const { name = '', isVip = false, isFormer = false } = listed.find((target) => target.email === email) ?? {};
        return {
          ...finding.get(),
          ...{ email, name, isVip, isFormer },
          breachCount: exposures.get(email)?.breaches.length ?? 0,
          toldAt: told.findLast((each) => each.email === email)?.createdAt ?? null,
        };
      });
      return {
        ...page,
        items,
        domains: (await loadScope(db, organisationId)).emails.map(({ value }) => value),
        openCount: await findings(db).count({ where: { ...ofPeople, status: openStatuses } }),
        allowance: await allowanceOf(db, organisation, 'targetEmails'),
        coverage: coverageOf(
          await loadDatasets(context.corpus, { format: formatsYielding('credential') }),
          page.total > 0,
        ),
      };
    }),

    route(listBreaches, async ({ context, input, member }) => {
      const email = normaliseEmail(input.email) ?? '';
      const exposure = (await exposureOf(context, member.organisationId, [email])).get(email);
      return { items: exposure?.breaches ?? [], findingId: exposure?.findings[0]?.id ?? null };
    }),
  ],
  samples,
};
