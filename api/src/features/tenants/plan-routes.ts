import { withOrganisationLocked } from '#core/access/organisations.ts';
import { recordActivity, recordOperatorActivity } from '#core/audit/activity.ts';
import { quotas } from '#core/quota/quota.ts';
import { plans, subscriptions } from '#core/quota/subscription.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { endOfDay } from '#platform/days.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { paidFeatures } from '#shared/catalog/plans.ts';
import { assignPlan, deletePlan, grantQuota, listPlans, savePlan } from '#shared/contract/tenants.ts';

/** Another date is warned of afresh; the same date is not warned of twice. */
function expiring(
  expiresAt: Date | null,
  current?: { expiresAt: Date | null },
): { expiresAt?: Date | null; warnedDays?: null } {
  return current && current.expiresAt?.getTime() === expiresAt?.getTime() ? {} : { expiresAt, warnedDays: null };
}

export const planRoutes: Route[] = [
  route(listPlans, async ({ context }) => ({ plans: await plans(context.db).findAll({ order: ['id'] }) })),

  route(savePlan, ({ context: { db }, input: { planId, isDefault, ...fields }, member }) =>
    db.transaction(async () => {
      // All are locked, so that exactly one is the default.
      const all = await plans(db).findAll({ order: ['id'], lock: true });
      const existing = all.find(({ id }) => id === planId);
      if (planId && !existing) throw notFound();
      if (fields.limits.members === 0) throw invalidField('limits', 'validation.oneMember');
      if (isDefault) await all.find((plan) => plan.isDefault && plan !== existing)?.update({ isDefault: false });
      await recordActivity(db, member, 'planSaved', { plan: fields.name });
      return existing
        ? existing.update({ ...fields, isDefault: isDefault || existing.isDefault })
        : plans(db).create({ ...fields, isDefault });
    }),
  ),

  route(deletePlan, async ({ context: { db }, input: { id }, member }) => {
    const plan = await plans(db).findByPk(id, { rejectOnEmpty: notFound() });
    if (plan.isDefault || (await quotas(db).count({ where: { planId: id, organisationId: ANY_ORGANISATION } })))
      throw refuse(409, 'plan_in_use');
    await plan.destroy();
    await recordActivity(db, member, 'planDeleted', { plan: plan.name });
    return DONE;
  }),

  route(
    assignPlan,
    ({ context: { db, queue }, input: { id: organisationId, planId, expiresOn, features, resetQuota }, member }) =>
      withOrganisationLocked(db, organisationId, async ({ name, timeZone }) => {
        const endOf = (day: string | null): Date | null => (day ? endOfDay(day, timeZone) : null);
        const plan = await plans(db).findByPk(planId, { rejectOnEmpty: notFound() });
        const quota = await quotas(db).findOne({ where: { organisationId }, rejectOnEmpty: true });
        const afresh = (resetQuota || quota.planId !== planId) && { total: plan.requests, used: 0 };
        await quota.update({ planId, ...afresh, ...expiring(endOf(expiresOn), quota) });
        for (const feature of paidFeatures) {
          const [day, current] = [
            features[feature],
            await subscriptions(db).findOne({ where: { organisationId, feature } }),
          ];
          if (day === undefined) await current?.destroy();
          else if (current) await current.update(expiring(endOf(day), current));
          else await subscriptions(db).create({ organisationId, feature, expiresAt: endOf(day) });
        }
        await recordOperatorActivity(db, member, organisationId, 'planAssigned', { name, plan: plan.name });
        await queue.enqueue(watchJob, undefined);
        return DONE;
      }),
  ),

  route(grantQuota, ({ context: { db }, input: { id: organisationId, requests }, member }) =>
    withOrganisationLocked(db, organisationId, async ({ name }) => {
      const quota = await quotas(db).findOne({ where: { organisationId }, rejectOnEmpty: true });
      if (quota.total === null) throw refuse(409, 'quota_unlimited');
      await quota.update({ total: quota.total + requests });
      await recordOperatorActivity(db, member, organisationId, 'quotaGranted', { name, requests });
      return DONE;
    }),
  ),
];
