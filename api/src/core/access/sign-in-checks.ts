// What every way of signing in checks, once it knows who has come.
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { fromNow, MINUTE } from '#platform/time.ts';
import { formatDate, type Locale } from '#shared/catalog/locales.ts';
import { recordActivity } from '../audit/activity.ts';
import { accountDisabled, refuse } from '../refusal.ts';
import { organisations } from './organisations.ts';
import { takeAuthenticatorCode, takeRecoveryCode } from './two-factor.ts';
import { blockedUntil, hasTwoFactor, type User, users } from './users.ts';

export const FAILURES_BEFORE_BLOCK = 5;
const BLOCK_LENGTH = 15 * MINUTE;

export function countFailure(db: Database, user: User, ip: string | undefined): Promise<void> {
  const { id, organisationId } = user;
  return db.transaction(async () => {
    await db.execute(sql`UPDATE users SET failed_sign_ins = failed_sign_ins + 1 WHERE id = ${id}`);
    const [blocked] = await users(db).update(
      { failedSignIns: 0, blockedUntil: fromNow(BLOCK_LENGTH) },
      { where: { id, organisationId, failedSignIns: FAILURES_BEFORE_BLOCK } },
    );
    await recordActivity(db, { organisationId, user, ip }, blocked ? 'accountBlocked' : 'signInFailed');
  });
}

export async function requireOpenAccount(db: Database, user: User, locale: Locale): Promise<void> {
  const { timeZone, isSuspended } = await organisations(db).findByPk(user.organisationId, { rejectOnEmpty: true });
  if (user.state !== 'active' || isSuspended) throw accountDisabled();
  const until = blockedUntil(user);
  if (until) throw refuse(403, 'account_blocked', { until: formatDate(until, locale, timeZone, true) });
}

/** A wrong code counts towards the block like a wrong password. */
export async function checkSecondFactor(
  context: Context,
  user: User,
  code: string,
  ip: string | undefined,
): Promise<void> {
  if (!hasTwoFactor(user) || (await takeAuthenticatorCode(context, user, code))) return;
  if (await takeRecoveryCode(context, user, code))
    return recordActivity(context.db, { organisationId: user.organisationId, user, ip }, 'recoveryCodeUsed');
  await countFailure(context.db, user, ip);
  throw refuse(401, 'wrong_code');
}
