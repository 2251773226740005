import type { Member } from '#core/access/member.ts';
import { invalidField } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { isRightPassword } from '#platform/crypto/passwords.ts';
import { MINUTE } from '#platform/time.ts';
import { rateLimit } from './rate-limit.ts';

const wrongGuesses = rateLimit('password.wrong-guesses', 5, 15 * MINUTE);

/** For what a stolen session must not be enough to do. */
export async function confirmPassword(context: Context, { user }: Member, password: string): Promise<void> {
  await wrongGuesses.spend(context, String(user.id));
  if (!(await isRightPassword(password, user.passwordHash)))
    throw invalidField('currentPassword', 'validation.passwordWrong');
  await wrongGuesses.giveBack(context, String(user.id));
}
