import * as z from 'zod';
import { erasurePlaces } from '../catalog/upkeep.ts';
import { normaliseEmail } from '../indicators/email.ts';
import { endpoint } from './endpoint.ts';
import { email, timestamp } from './fields.ts';

const person = z.object({
  // As an import stores it.
  email: email
    .overwrite((given) => normaliseEmail(given) ?? given)
    .refine((given) => normaliseEmail(given) !== undefined, {
      error: 'validation.emailInvalid',
      when: ({ issues }) => issues.length === 0,
    }),
});
const counts = z.record(z.enum(erasurePlaces), z.number());

export const previewErasure = endpoint({
  summary: "Count what erasing a person's email address would delete or blank",
  // Not a GET, which would put the address in a URL.
  method: 'POST',
  path: '/operator/erasure/preview',
  access: 'operator',
  input: person,
  output: z.object({ counts, hasAccount: z.boolean(), erasedAt: timestamp.nullable() }),
});

export const erasePerson = endpoint({
  summary: "Erase a person's data in every organisation, and keep it out of later imports",
  method: 'POST',
  path: '/operator/erasure',
  access: 'operator',
  input: person,
  output: z.object({ counts }),
});
