import { users } from '#core/access/users.ts';
import { describeSubscription } from '#core/quota/limits.ts';
import { invalidField } from '#core/refusal.ts';
import { type Feature, route } from '#http/route.ts';
import { validateDateRange } from '#http/validate.ts';
import { addDays, dayOf } from '#platform/days.ts';
import { sql } from '#platform/db/sql.ts';
import { DAY } from '#platform/time.ts';
import { type Spender, spenders } from '#shared/catalog/plans.ts';
import { getSubscription, getUsage } from '#shared/contract/subscription.ts';
import { expiryWarningJob } from './expiry-warnings.ts';

const DEFAULT_DAYS = 30;
const MAX_DAYS = 366;

interface Tally {
  day: string;
  spender: Spender;
  userId: number | null;
  total: number;
}

const sumOf = (tallies: Tally[]): number => tallies.reduce((sum, { total }) => sum + total, 0);
const bySpender = (tallies: Tally[]): Record<Spender, number> =>
  Object.fromEntries(
    spenders.map((spender) => [spender, sumOf(tallies.filter((tally) => tally.spender === spender))]),
  ) as Record<Spender, number>;

export const subscriptionFeature: Feature = {
  jobs: [expiryWarningJob],
  routes: [
    route(getSubscription, ({ context, member }) => describeSubscription(context.db, member.organisation)),

    route(getUsage, async ({ context: { db }, input, member: { organisationId, organisation } }) => {
      validateDateRange(input);
      const { to = dayOf(new Date(), organisation.timeZone), from = addDays(to, 1 - DEFAULT_DAYS) } = input;
      const length = (Date.parse(to) - Date.parse(from)) / DAY + 1;
      if (length > MAX_DAYS) throw invalidField('from', 'validation.rangeTooLong', { maximum: MAX_DAYS });

      // A scheduled run debits nothing, so it is counted; a person's requests are summed, less refunds.
      const tallies = await db.select<Tally>(sql`
        SELECT day, spender, user_id AS userId, SUM(CASE WHEN spender = 'team' THEN amount ELSE 1 END) AS total
        FROM quota_ledger WHERE organisation_id = ${organisationId} AND day BETWEEN ${from} AND ${to}
        GROUP BY day, spender, user_id`);
      const byDay = Map.groupBy(tallies, (tally) => tally.day);
      const byUser = Map.groupBy(
        tallies.filter((tally) => tally.spender === 'team'),
        (tally) => tally.userId ?? 0,
      );
      const emails = new Map(
        (await users(db).findAll({ where: { organisationId, id: [...byUser.keys()] } })).map(({ id, email }) => [
          id,
          email,
        ]),
      );
      return {
        days: Array.from({ length }, (_, index) => addDays(from, index)).map((day) => ({
          day,
          bySpender: bySpender(byDay.get(day) ?? []),
        })),
        bySpender: bySpender(tallies),
        byMember: [...byUser]
          .map(([id, own]) => ({ id, email: emails.get(id) ?? null, requests: sumOf(own) }))
          .sort((a, b) => b.requests - a.requests),
      };
    }),
  ],
};
