import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { done, id, listOf, nothing, paging, requiredText, timestamp, timeZone } from './fields.ts';

export const claimKinds = ['domain', 'range', 'package'] as const;
export type ClaimKind = (typeof claimKinds)[number];

export const brands = z.array(requiredText(100)).max(100);

/** Something that an organisation says is its own. Once verified, it widens the organisation's scope. */
const claim = z.object({
  id: z.number(),
  kind: z.enum(claimKinds),
  value: z.string(),
  status: z.enum(['pending', 'verified', 'lapsed']),
  method: z.enum(['dns', 'operator', 'sample']).nullable(),
  verifiedAt: timestamp.nullable(),
  missingSince: timestamp.nullable(),
});
const ownClaim = claim.extend({ txtRecord: z.string().nullable() });
export type Claim = z.infer<typeof ownClaim>;

const organisation = z.object({
  id: z.number(),
  name: z.string(),
  brands: z.array(z.string()),
  timeZone: z.string(),
  claims: z.array(ownClaim),
});
export type Organisation = z.infer<typeof organisation>;

export const getOrganisation = endpoint({
  summary: "The organisation's profile",
  method: 'GET',
  path: '/organisation',
  access: 'member',
  input: nothing,
  output: organisation,
});

export const updateOrganisation = endpoint({
  summary: "Change the organisation's name, brand names or time zone",
  method: 'PATCH',
  path: '/organisation',
  access: 'organisation.manage',
  input: z.object({ name: requiredText(200), brands, timeZone }).partial(),
  output: organisation,
});

export const addClaim = endpoint({
  summary: 'Add a domain, IP range or Android package, to be verified',
  method: 'POST',
  path: '/organisation/claims',
  access: 'organisation.manage',
  input: z.object({ kind: z.enum(claimKinds).default('domain'), value: requiredText(300) }),
  output: ownClaim,
});

export const verifyClaim = endpoint({
  summary: "Look for a domain's TXT record now",
  method: 'POST',
  path: '/organisation/claims/{id}/verify',
  access: 'organisation.manage',
  input: z.object({ id }),
  output: ownClaim,
});

export const removeClaim = endpoint({
  summary: 'Remove a domain, IP range or Android package',
  method: 'DELETE',
  path: '/organisation/claims/{id}',
  access: 'organisation.manage',
  input: z.object({ id }),
  output: done,
});

export const listAllClaims = endpoint({
  summary: "Every organisation's domains, IP ranges and Android packages",
  method: 'GET',
  path: '/operator/claims',
  access: 'operator',
  input: z.object(paging),
  output: listOf(claim.extend({ organisation: z.string() })),
});

export const decideClaim = endpoint({
  summary: 'Approve a claim, or withdraw its verification',
  method: 'POST',
  path: '/operator/claims/{id}/decision',
  access: 'operator',
  input: z.object({ id, approved: z.boolean() }),
  output: done,
});
