import { Op } from 'sequelize';
import { mailUser } from '#core/access/account-mail.ts';
import { organisations, withOrganisationLocked } from '#core/access/organisations.ts';
import { usersToNotify } from '#core/access/users.ts';
import { quotas } from '#core/quota/quota.ts';
import { subscriptions } from '#core/quota/subscription.ts';
import type { Context } from '#platform/context.ts';
import { translator } from '#platform/i18n.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { DAY, fromNow, HOUR } from '#platform/time.ts';
import { formatDate } from '#shared/catalog/locales.ts';

/** Nearest first, so that after downtime only the last warning that is due goes out. */
const WARNING_DAYS = [1, 7];

function warnOrganisation(context: Context, organisationId: number): Promise<void> {
  const { db } = context;
  return withOrganisationLocked(db, organisationId, async ({ name: organisation, timeZone }) => {
    const due: { what: string; expiresAt: Date }[] = [];
    for (const warnedDays of WARNING_DAYS) {
      const where = {
        organisationId,
        expiresAt: { [Op.between]: [new Date(), fromNow(warnedDays * DAY)] as [Date, Date] },
        [Op.or]: [{ warnedDays: null }, { warnedDays: { [Op.gt]: warnedDays } }],
      };
      for (const row of [...(await quotas(db).findAll({ where })), ...(await subscriptions(db).findAll({ where }))]) {
        due.push({
          what: 'feature' in row ? `subscription.features.${row.feature}.title` : 'subscription.plan',
          expiresAt: row.expiresAt as Date,
        });
      }
      await quotas(db).update({ warnedDays }, { where });
      await subscriptions(db).update({ warnedDays }, { where });
    }
    if (due.length === 0) return;
    for (const user of await usersToNotify(db, organisationId, 'subscription')) {
      const list = due
        .map(
          ({ what, expiresAt }) => `${translator(user.locale)(what)} (${formatDate(expiresAt, user.locale, timeZone)})`,
        )
        .join(', ');
      await mailUser(context, user, 'expiry', '/dashboard/settings/subscription', { organisation, list });
    }
  });
}

export const expiryWarningJob: JobKind<Context> = {
  name: 'warn of expiry',
  every: HOUR,
  async run(context) {
    for (const { id } of await organisations(context.db).findAll({ where: { isSuspended: false } }))
      await warnOrganisation(context, id);
  },
};
