import * as z from 'zod';
import { permissions, roles } from '../catalog/permissions.ts';
import { endpoint } from './endpoint.ts';
import {
  botCheck,
  currentPassword,
  done,
  email,
  linkToken,
  locale,
  newPassword,
  nothing,
  requiredText,
} from './fields.ts';

export const session = z.object({
  user: z.object({
    id: z.number(),
    name: z.string(),
    email: z.string(),
    role: z.enum(roles),
    locale,
    isOperator: z.boolean(),
    permissions: z.array(z.enum(permissions)),
    mustSetUpTwoFactor: z.boolean(),
  }),
  organisation: z.object({ id: z.number(), name: z.string(), timeZone: z.string() }),
});
export type Session = z.infer<typeof session>;

export const getCsrfToken = endpoint({
  summary: 'A token for the X-CSRF-Token header, tied to the cookie that this sets',
  method: 'GET',
  path: '/auth/csrf',
  isEssential: true,
  access: 'public',
  input: nothing,
  output: z.object({ csrfToken: z.string() }),
});

export const signIn = endpoint({
  summary: 'Sign in. The session is both a cookie and the bearer token that is returned',
  method: 'POST',
  path: '/auth/sign-in',
  isEssential: true,
  access: 'public',
  input: z.object({ email, password: currentPassword, code: z.string().max(40).optional(), botCheck }),
  output: z.object({ token: z.string() }),
});

export const getSession = endpoint({
  summary: 'Who is signed in',
  method: 'GET',
  path: '/auth/session',
  access: 'account',
  input: nothing,
  output: session,
});

export const signOut = endpoint({
  summary: 'End this session',
  method: 'POST',
  path: '/auth/sign-out',
  isEssential: true,
  access: 'account',
  input: nothing,
  output: done,
});

export const getBotCheck = endpoint({
  summary: 'A challenge to solve, for the forms that take a botCheck',
  method: 'GET',
  path: '/auth/bot-check',
  access: 'public',
  isEssential: true,
  input: nothing,
  output: z.discriminatedUnion('provider', [
    z.object({ provider: z.literal('altcha'), challenge: z.unknown() }),
    z.object({ provider: z.literal('turnstile'), siteKey: z.string(), scriptUrl: z.string() }),
  ]),
});

export const signUp = endpoint({
  summary: 'Create an organisation and its owner, if the operator allows that, and sign in',
  method: 'POST',
  path: '/auth/sign-up',
  access: 'public',
  input: z.object({
    name: requiredText(200),
    email,
    password: newPassword,
    organisationName: requiredText(200),
    locale: locale.default('id'),
    botCheck,
  }),
  output: z.object({ token: z.string() }),
});

export const forgotPassword = endpoint({
  summary: 'Mail a link to reset the password. The answer is the same for any address',
  method: 'POST',
  path: '/auth/forgot-password',
  access: 'public',
  input: z.object({ email, botCheck }),
  output: done,
});

export const resetPassword = endpoint({
  summary: "Set a new password by a mailed link, ending the account's sign-ins",
  method: 'POST',
  path: '/auth/reset-password',
  access: 'public',
  isEssential: true,
  input: z.object({ token: linkToken, password: newPassword, botCheck }),
  output: done,
});

export const forgotTwoFactor = endpoint({
  summary: 'Mail a link to reset two-factor, if the password is right',
  method: 'POST',
  path: '/auth/forgot-two-factor',
  access: 'public',
  input: z.object({ email, password: currentPassword, botCheck }),
  output: done,
});

export const resetTwoFactor = endpoint({
  summary: "Switch two-factor off by a mailed link, ending the account's sign-ins",
  method: 'POST',
  path: '/auth/reset-two-factor',
  access: 'public',
  input: z.object({ token: linkToken }),
  output: done,
});

export const checkInvitation = endpoint({
  summary: 'Whom an invitation is for',
  method: 'POST',
  path: '/auth/invitation/check',
  access: 'public',
  input: z.object({ token: linkToken }),
  output: z.object({ email: z.string(), name: z.string(), organisation: z.string() }),
});

export const acceptInvitation = endpoint({
  summary: 'Accept an invitation, and sign in',
  method: 'POST',
  path: '/auth/invitation',
  access: 'public',
  input: z.object({ token: linkToken, name: requiredText(200), password: newPassword, locale: locale.optional() }),
  output: z.object({ token: z.string() }),
});
