import { organisations } from '#core/access/organisations.ts';
import { type User, users } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { refuse } from '#core/refusal.ts';
import { accountDisabled } from '#http/binder.ts';
import { isRightPassword } from '#platform/crypto/passwords.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { fromNow, MINUTE } from '#platform/time.ts';
import { formatDate, type Locale } from '#shared/catalog/locales.ts';

const FAILURES_BEFORE_BLOCK = 5;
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
export async function authenticate(db: Database, { email, password, ip, locale }: Attempt): Promise<User> {
  const user = await users(db).findOne({ where: { email, organisationId: ANY_ORGANISATION } });
  const isRight = await isRightPassword(password, user?.passwordHash);
  const blockedUntil = user?.blockedUntil && user.blockedUntil > new Date() ? user.blockedUntil : undefined;
  if (!user || !isRight) {
    if (user && !blockedUntil) await countFailure(db, user, ip);
    throw refuse(401, 'wrong_credentials');
  }
  if (user.state !== 'active') throw accountDisabled();
  if (blockedUntil) {
    const { timeZone } = await organisations(db).findByPk(user.organisationId, { rejectOnEmpty: true });
    throw refuse(403, 'account_blocked', { until: formatDate(blockedUntil, locale, timeZone, true) });
  }
  await user.update({ failedSignIns: 0, blockedUntil: null });
  await recordActivity(db, { organisationId: user.organisationId, user, ip }, 'signedIn');
  return user;
}
