import { hashPassword, isRightPassword } from '#platform/crypto/passwords.ts';
import type { Database } from '#platform/db/database.ts';
import { invalidField } from '../refusal.ts';
import { cancelLinks } from './one-time-secrets.ts';
import { endSignIns } from './sign-ins.ts';
import { type User, users } from './users.ts';

/** A new password must be neither a common one nor the current one. */
export async function hashNewPassword(password: string, user?: User): Promise<string> {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  const isCommon = dictionary['passwords-common'].includes(password.toLowerCase()) || /^(.{1,4})\1+$/.test(password);
  if (isCommon) throw invalidField('password', 'validation.passwordCommon');
  if (user?.passwordHash && (await isRightPassword(password, user.passwordHash)))
    throw invalidField('password', 'validation.passwordCurrent');
  return hashPassword(password);
}

/** Lifts any block, and ends all that the old password could have opened. */
export function replacePassword(db: Database, user: User, passwordHash: string): Promise<void> {
  return db.transaction(async () => {
    const changes = { passwordHash, failedSignIns: 0, blockedUntil: null };
    // Only from the password that was checked, so that a slower change cannot undo a newer one.
    const where = { id: user.id, organisationId: user.organisationId, passwordHash: user.passwordHash };
    const [changed] = await users(db).update(changes, { where });
    if (!changed) throw invalidField('currentPassword', 'validation.passwordWrong');
    user.set(changes);
    await cancelLinks(db, user.id);
    await endSignIns(db, [user.id]);
  });
}
