import { randomInt } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { createChallenge, verifySolution } from 'altcha-lib';
import { deriveKey } from 'altcha-lib/algorithms/sha';
import type { z } from 'zod';
import { refuse } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { fromNow, MINUTE, SECOND } from '#platform/time.ts';
import type { getBotCheck } from '#shared/contract/auth.ts';

const CHALLENGE_LIFETIME = 10 * MINUTE;

export async function issueBotCheck({
  settings: { turnstile },
  vault,
}: Context): Promise<z.input<typeof getBotCheck.output>> {
  if (turnstile)
    return {
      provider: 'turnstile',
      siteKey: turnstile.siteKey,
      scriptUrl: `${turnstile.origin}/turnstile/v0/api.js?render=explicit`,
    };
  const challenge = await createChallenge({
    algorithm: 'SHA-256',
    cost: 1,
    counter: randomInt(20_000, 60_000),
    expiresAt: fromNow(CHALLENGE_LIFETIME),
    hmacSignatureSecret: vault.keyFor('bot check'),
    deriveKey,
  });
  return { provider: 'altcha', challenge };
}

/** The nonce of a right answer, which is ALTCHA's payload: base64 of `{challenge, solution}`. */
async function solvedNonce({ vault }: Context, answer: string): Promise<string | undefined> {
  try {
    const { challenge, solution } = JSON.parse(Buffer.from(answer, 'base64').toString());
    const { verified } = await verifySolution({
      challenge,
      solution,
      deriveKey,
      hmacSignatureSecret: vault.keyFor('bot check'),
    });
    return verified ? challenge.parameters.nonce : undefined;
  } catch {
    return undefined;
  }
}

async function passes(context: Context, answer: string): Promise<boolean> {
  const { turnstile } = context.settings;
  if (turnstile) {
    const request = {
      body: JSON.stringify({ secret: turnstile.secretKey, response: answer }),
      headers: { 'content-type': 'application/json' },
      timeout: 10 * SECOND,
    };
    const verdict = await context.http
      .request(`${turnstile.origin}/turnstile/v0/siteverify`, request, ({ body }) => json(body))
      .catch((error) => context.log.warn({ error }, 'Turnstile did not answer'));
    return Object(verdict).success === true;
  }
  const nonce = await solvedNonce(context, answer);
  if (!nonce) return false;
  return (
    (await context.db.insertNew(
      'spent_challenges',
      ['nonce', 'expires_at'],
      [[nonce, Date.now() + CHALLENGE_LIFETIME]],
    )) === 1
  );
}

export async function requireBotCheck(context: Context, answer: string | undefined): Promise<void> {
  if (!answer || !(await passes(context, answer))) throw refuse(403, 'bot_check_required');
}

export async function forgetExpiredChallenges(db: Database): Promise<void> {
  await db.execute(sql`DELETE FROM spent_challenges WHERE expires_at < ${Date.now()}`);
}
