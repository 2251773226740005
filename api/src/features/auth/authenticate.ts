import { countFailure, requireOpenAccount } from '#core/access/sign-in-checks.ts';
import { blockedUntil, findUserByEmail, type User } from '#core/access/users.ts';
import { refuse } from '#core/refusal.ts';
import { isRightPassword } from '#platform/crypto/passwords.ts';
import type { Database } from '#platform/db/database.ts';
import type { Locale } from '#shared/catalog/locales.ts';

interface Attempt {
  email: string;
  password: string;
  ip: string | undefined;
  locale: Locale;
}

/** Only someone who has the right password learns that the account exists, or what state it is in. */
export async function checkPassword(db: Database, { email, password, ip, locale }: Attempt): Promise<User> {
  const user = await findUserByEmail(db, email);
  const isRight = await isRightPassword(password, user?.passwordHash);
  if (!user || !isRight) {
    if (user?.state === 'active' && !blockedUntil(user)) await countFailure(db, user, ip);
    throw refuse(401, 'wrong_credentials');
  }
  await requireOpenAccount(db, user, locale);
  return user;
}
