import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { addDomains } from '#core/access/claims.ts';
import { createOrganisation } from '#core/access/organisations.ts';
import { hashNewPassword } from '#core/access/passwords.ts';
import { validate } from '#http/validate.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { email, locale, newPassword, requiredText } from '#shared/contract/fields.ts';
import { brands } from '#shared/contract/organisation.ts';
import { print } from './terminal.ts';
import { watchAndSend } from './watch-and-send.ts';

const flags = z.object({
  name: requiredText(200),
  owner: email,
  password: newPassword,
  verifiedDomain: z.array(z.string()).default([]),
  brand: brands.default([]),
  requests: z
    .string()
    .regex(/^\d{1,15}$/)
    .transform(Number)
    .optional(),
  locale,
});

export async function createOrganisationCommand(options: object): Promise<void> {
  const password = (await text(process.stdin)).replace(/\r?\n$/, '');
  const { name, owner: email, verifiedDomain, brand, requests, locale } = validate(flags, { ...options, password });
  const owner = { name: email.replace(/@.*/, ''), email, locale, passwordHash: await hashNewPassword(password) };

  await using context = await openContext(readSettings());
  const { db } = context;
  const id = await db.transaction(async () => {
    const { organisation } = await createOrganisation(db, { name, brands: brand, requests, owner });
    await addDomains(db, { organisationId: organisation.id }, verifiedDomain, 'operator');
    return organisation.id;
  });
  await print(`Created organisation ${id}, ${name}, owned by ${email}\n`);
  await watchAndSend(context);
}
