import type { Request } from 'express';
import { invalidField, refuse } from '#core/refusal.ts';
import { requireBotCheck } from '#http/bot-check.ts';
import { clientOf, type RateLimit, rateLimit } from '#http/rate-limit.ts';
import type { Context } from '#platform/context.ts';
import { DAY, HOUR } from '#platform/time.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';

const checksByClient = rateLimit('checker.checks-by-client', 20, HOUR);
const checksByAddress = rateLimit('checker.checks-by-address', 10, HOUR);
const mailsByClient = rateLimit('checker.mails-by-client', 10, HOUR);
const mailsByAddress = rateLimit('checker.mails-by-address', 3, DAY);
const mailsByAliases = rateLimit('checker.mails-by-aliases', 3, DAY);

interface Submitted {
  context: Context;
  request: Request;
  input: { email: string; botCheck?: string };
}

/** Many providers deliver `budi+1@` to `budi@`, and Gmail also ignores dots. */
function mailboxOf(email: string): string {
  const [name, domain] = [email.replace(/[+@].*/, ''), domainOfEmail(email)];
  return /^(gmail|googlemail)\.com$/.test(domain) ? `${name.replaceAll('.', '')}@gmail.com` : `${name}@${domain}`;
}

async function admit({ context, request, input }: Submitted, byClient: RateLimit): Promise<string> {
  const email = normaliseEmail(input.email);
  if (!email) throw invalidField('email', 'validation.emailInvalid');
  await requireBotCheck(context, input.botCheck);
  await byClient.spend(context, clientOf(request));
  return email;
}

/** Resolves to the address as the corpus holds it. */
export async function guardCheck(submitted: Submitted): Promise<string> {
  const email = await admit(submitted, checksByClient);
  await checksByAddress.spend(submitted.context, email);
  return email;
}

/**
 * A stranger who uses up an address's mails has sent its owner links that open the same page.
 * Aliases share an allowance of their own, so that they neither multiply the mails nor use up the plain address's.
 */
export async function guardMail(submitted: Submitted): Promise<string> {
  const email = await admit(submitted, mailsByClient);
  const mailbox = mailboxOf(email);
  await (mailbox === email ? mailsByAddress : mailsByAliases).spend(submitted.context, mailbox).catch(() => {
    throw refuse(429, 'checker_mail_limit');
  });
  return email;
}
