import * as z from 'zod';
import { notifications } from '../catalog/permissions.ts';
import { endpoint } from './endpoint.ts';
import { currentPassword, done, locale, newPassword, nothing, requiredText, timestamp } from './fields.ts';

export const notificationChoices = z.array(z.enum(notifications)).max(20);

const account = z.object({
  name: z.string(),
  email: z.string(),
  locale,
  notifications: notificationChoices,
  twoFactor: z.object({ isEnabled: z.boolean(), isRequired: z.boolean(), recoveryCodesLeft: z.number() }),
  signIns: z.array(
    z.object({ id: z.string(), ip: z.string(), userAgent: z.string(), startedAt: timestamp, isCurrent: z.boolean() }),
  ),
});
export type Account = z.infer<typeof account>;

const recoveryCodes = z.object({ recoveryCodes: z.array(z.string()) });
const withPassword = z.object({ currentPassword });

export const getAccount = endpoint({
  summary: 'Your profile, two-factor state and active sign-ins',
  method: 'GET',
  path: '/account',
  access: 'account',
  input: nothing,
  output: account,
});

export const updateAccount = endpoint({
  summary: 'Change your name, language or notifications',
  method: 'PATCH',
  path: '/account',
  access: 'account',
  input: z.object({ name: requiredText(200), locale, notifications: notificationChoices }).partial(),
  output: done,
});

export const changePassword = endpoint({
  summary: 'Change your password. All your sign-ins end, and the caller is given a new one',
  method: 'POST',
  path: '/account/password',
  access: 'account',
  input: z.object({ currentPassword, password: newPassword }),
  output: z.object({ token: z.string() }),
});

export const endSignIn = endpoint({
  summary: 'End one of your sign-ins',
  method: 'DELETE',
  path: '/account/sign-ins/{signInId}',
  access: 'account',
  input: z.object({ signInId: requiredText(32) }),
  output: done,
});

export const beginTwoFactor = endpoint({
  summary: 'A new key for an authenticator app, in force once a code has confirmed it',
  method: 'POST',
  path: '/account/two-factor/begin',
  access: 'account',
  input: withPassword,
  output: z.object({ key: z.string(), qrCode: z.string() }),
});

export const confirmTwoFactor = endpoint({
  summary: 'Switch two-factor on with a code. The recovery codes are shown only now',
  method: 'POST',
  path: '/account/two-factor/confirm',
  access: 'account',
  input: z.object({ code: requiredText(40) }),
  output: recoveryCodes,
});

export const renewRecoveryCodes = endpoint({
  summary: 'Replace your recovery codes',
  method: 'POST',
  path: '/account/two-factor/recovery-codes',
  access: 'account',
  input: withPassword,
  output: recoveryCodes,
});

export const disableTwoFactor = endpoint({
  summary: 'Switch two-factor off, unless your organisation requires it',
  method: 'POST',
  path: '/account/two-factor/disable',
  access: 'account',
  input: withPassword,
  output: done,
});
