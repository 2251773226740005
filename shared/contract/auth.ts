import * as z from 'zod';
import { permissions, roles } from '../catalog/permissions.ts';
import { endpoint } from './endpoint.ts';
import { done, email, locale, nothing } from './fields.ts';

export const session = z.object({
  user: z.object({
    id: z.number(),
    name: z.string(),
    email: z.string(),
    role: z.enum(roles),
    locale,
    isOperator: z.boolean(),
    permissions: z.array(z.enum(permissions)),
  }),
  organisation: z.object({ id: z.number(), name: z.string(), timeZone: z.string() }),
});
export type Session = z.infer<typeof session>;

export const getCsrfToken = endpoint({
  summary: 'A token for the X-CSRF-Token header, tied to the cookie that this sets',
  method: 'GET',
  path: '/auth/csrf',
  access: 'public',
  input: nothing,
  output: z.object({ csrfToken: z.string() }),
});

export const signIn = endpoint({
  summary: 'Sign in. The session is both a cookie and the bearer token that is returned',
  method: 'POST',
  path: '/auth/sign-in',
  access: 'public',
  input: z.object({ email, password: z.string().min(1, 'validation.required').max(200) }),
  output: z.object({ token: z.string() }),
});

export const getSession = endpoint({
  summary: 'Who is signed in',
  method: 'GET',
  path: '/auth/session',
  access: 'member',
  input: nothing,
  output: session,
});

export const signOut = endpoint({
  summary: 'End this session',
  method: 'POST',
  path: '/auth/sign-out',
  access: 'member',
  input: nothing,
  output: done,
});
