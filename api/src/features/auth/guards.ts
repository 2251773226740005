import { FAILURES_BEFORE_BLOCK } from '#core/access/sign-in-checks.ts';
import { requireBotCheck } from '#http/bot-check.ts';
import { clientOf, rateLimit } from '#http/rate-limit.ts';
import type { Context } from '#platform/context.ts';
import { HOUR, MINUTE } from '#platform/time.ts';

const failuresByClient = rateLimit('auth.failures-by-client', 20, 10 * MINUTE);
// Counted for any address, with or without an account. It never refuses: that would let a stranger lock someone out.
const failuresByEmail = rateLimit('auth.failures-by-email', Number.MAX_SAFE_INTEGER, 10 * MINUTE);
const formsByClient = rateLimit('auth.forms-by-client', 20, HOUR);

/** Guards a check of someone's password. After failures, from this client or for this address, it asks for the bot check. */
export async function guardGuess<Result>(
  context: Context,
  ip: string | undefined,
  { email, botCheck }: { email: string; botCheck?: string },
  guess: () => Promise<Result>,
): Promise<Result> {
  // Spent first and given back on success, so that guesses made at the same moment all count.
  const attempts = Math.max(
    await failuresByClient.spend(context, clientOf({ ip })),
    await failuresByEmail.spend(context, email),
  );
  const giveBack = (): Promise<unknown> =>
    Promise.all([failuresByClient.giveBack(context, clientOf({ ip })), failuresByEmail.giveBack(context, email)]);
  // One more is let through, so that the owner of a blocked account can read why.
  if (attempts > FAILURES_BEFORE_BLOCK + 1) {
    await requireBotCheck(context, botCheck).catch((error) => giveBack().then(() => Promise.reject(error)));
  }
  const result = await guess();
  await giveBack();
  return result;
}

/** Guards a public form that creates an account or sends mail. */
export async function guardForm(context: Context, ip: string | undefined, botCheck: string | undefined): Promise<void> {
  await requireBotCheck(context, botCheck);
  await formsByClient.spend(context, clientOf({ ip }));
}
