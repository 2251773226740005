import { organisations } from '#core/access/organisations.ts';
import { takeAuthenticatorCode, takeRecoveryCode } from '#core/access/two-factor.ts';
import { blockedUntil, findUserByEmail, hasTwoFactor, type User, users } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { accountDisabled, refuse } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { isRightPassword } from '#platform/crypto/passwords.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { fromNow, MINUTE } from '#platform/time.ts';
import { formatDate, type Locale } from '#shared/catalog/locales.ts';

export const FAILURES_BEFORE_BLOCK = 5;
const BLOCK_LENGTH = 15 * MINUTE;

interface Attempt {
  email: string;
  password: string;
  ip: string | undefined;
  locale: Locale;
}

function countFailure(db: Database, user: User, ip: string | undefined): Promise<void> {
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

/** Only someone who has the right password learns that the account exists, or what state it is in. */
export async function checkPassword(db: Database, { email, password, ip, locale }: Attempt): Promise<User> {
  const user = await findUserByEmail(db, email);
  const isRight = await isRightPassword(password, user?.passwordHash);
  const until = user && blockedUntil(user);
  if (!user || !isRight) {
    if (user?.state === 'active' && !until) await countFailure(db, user, ip);
    throw refuse(401, 'wrong_credentials');
  }
  const { timeZone, isSuspended } = await organisations(db).findByPk(user.organisationId, { rejectOnEmpty: true });
  if (user.state !== 'active' || isSuspended) throw accountDisabled();
  if (until) throw refuse(403, 'account_blocked', { until: formatDate(until, locale, timeZone, true) });
  return user;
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
