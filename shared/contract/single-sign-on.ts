import * as z from 'zod';
import { secretMethods, signOnModes, signOnProblems } from '../catalog/single-sign-on.ts';
import { endpoint } from './endpoint.ts';
import {
  currentPassword,
  done,
  email,
  id,
  listOf,
  locale,
  nothing,
  paging,
  requiredText,
  timestamp,
} from './fields.ts';

const toProvider = z.object({ url: z.string() });

export const getSignOnOffer = endpoint({
  summary: 'Whether any organisation here has single sign-on',
  method: 'GET',
  path: '/auth/single-sign-on',
  access: 'public',
  isEssential: true,
  input: nothing,
  output: z.object({ isOffered: z.boolean() }),
});

export const startSignOn = endpoint({
  summary: "Where a browser signs in, by an address's domain alone. It sets a cookie that the way back needs",
  method: 'POST',
  path: '/auth/single-sign-on/start',
  access: 'public',
  input: z.object({
    email,
    /** For when several organisations have verified the domain. */
    organisationId: id.optional(),
    /** These two are given back to the sign-in page. */
    locale: locale.optional(),
    next: z.string().max(1000).optional(),
  }),
  output: toProvider,
});

export const finishSignOn = endpoint({
  summary: 'Sign in as whoever the provider has just vouched for in this browser',
  method: 'POST',
  path: '/auth/single-sign-on/finish',
  access: 'public',
  input: z.object({ code: z.string().max(40).optional() }),
  output: z.object({ token: z.string() }),
});

const signOnSettings = z.object({
  isConnectionOn: z.boolean(),
  redirectUri: z.string(),
  signInUrl: z.string(),
  domains: z.array(z.string()),
  provider: z
    .object({
      issuer: z.string(),
      clientId: z.string(),
      secretMethod: z.enum(secretMethods),
      mode: z.enum(signOnModes),
      testedAt: timestamp.nullable(),
    })
    .nullable(),
});
export type SignOnSettings = z.infer<typeof signOnSettings>;

export const getSignOnSettings = endpoint({
  summary: "The organisation's single sign-on. The client secret is never given",
  method: 'GET',
  path: '/single-sign-on',
  access: 'owner',
  input: nothing,
  output: signOnSettings,
});

export const saveProvider = endpoint({
  summary: 'Set the provider. Another issuer or client needs the secret, switches sign-on off and unlinks everyone',
  method: 'POST',
  path: '/single-sign-on/provider',
  access: 'owner',
  input: z.object({
    issuer: requiredText(500),
    clientId: requiredText(255),
    clientSecret: z.string().trim().max(1000).optional(),
    secretMethod: z.enum(secretMethods).default('client_secret_post'),
    currentPassword,
  }),
  output: done,
});

export const removeProvider = endpoint({
  summary: 'Remove the provider, and unlink everyone',
  method: 'DELETE',
  path: '/single-sign-on/provider',
  access: 'owner',
  input: nothing,
  output: done,
});

export const setSignOnMode = endpoint({
  summary: 'Switch single sign-on off, allow it beside passwords, or require it. It must have passed a test first',
  method: 'PATCH',
  path: '/single-sign-on',
  access: 'owner',
  input: z.object({ mode: z.enum(signOnModes) }),
  output: done,
});

export const startSignOnTest = endpoint({
  summary: 'Where this browser tries the provider. A test signs nobody in, and links nobody',
  method: 'POST',
  path: '/single-sign-on/test/start',
  access: 'owner',
  input: nothing,
  output: toProvider,
});

const signOnTest = z.object({
  isPassed: z.boolean(),
  /** What the provider said of whoever signed in there. */
  email: z.string().nullable(),
  subject: z.string().nullable(),
  /** Whom that would sign in, or else why it would not. */
  member: z.string().nullable(),
  problem: z.enum(signOnProblems).nullable(),
});
export type SignOnTest = z.infer<typeof signOnTest>;

export const finishSignOnTest = endpoint({
  summary: "The outcome of this browser's test",
  method: 'POST',
  path: '/single-sign-on/test/finish',
  access: 'owner',
  input: nothing,
  output: signOnTest,
});

const linkedIdentity = z.object({
  id: z.number(),
  name: z.string(),
  email: z.string(),
  subject: z.string(),
  providerEmail: z.string().nullable(),
  linkedAt: timestamp,
  lastUsedAt: timestamp,
});
export type LinkedIdentity = z.infer<typeof linkedIdentity>;

export const listIdentities = endpoint({
  summary: 'The members who are linked to an identity at the provider',
  method: 'GET',
  path: '/single-sign-on/identities',
  access: 'owner',
  input: z.object(paging),
  output: listOf(linkedIdentity),
});

export const unlinkIdentity = endpoint({
  summary: "Unlink a member, and end their sign-ins. The next verified identity with the member's address is linked",
  method: 'DELETE',
  path: '/single-sign-on/identities/{id}',
  access: 'owner',
  input: z.object({ id }),
  output: done,
});
