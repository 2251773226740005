import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { done, email, linkToken, locale, newPassword, nothing, requiredText, timeZone } from './fields.ts';
import { brands } from './organisation.ts';
import { feedDescription } from './sources.ts';

export const checkSetupLink = endpoint({
  summary: 'Check the one-time set-up link, and list the sources that set-up offers',
  method: 'POST',
  path: '/setup/check',
  access: 'public',
  input: z.object({ token: linkToken }),
  output: z.object({ feeds: z.array(feedDescription) }),
});

export const completeSetup = endpoint({
  summary: 'Create the operator and the first organisation, and sign in',
  method: 'POST',
  path: '/setup',
  access: 'public',
  input: z.object({
    token: linkToken,
    name: requiredText(200),
    email,
    password: newPassword,
    locale: locale.default('id'),
    organisationName: requiredText(200),
    timeZone: timeZone.optional(),
    domains: z.array(requiredText(300)).min(1, 'validation.atLeastOne').max(50),
    approveDomains: z.boolean().default(false),
    brands: brands.default([]),
    feeds: z.array(z.string()).max(100).default([]),
    sampleData: z.boolean().default(false),
  }),
  output: z.object({ token: z.string() }),
});

export const loadSampleData = endpoint({
  summary: 'Load generated sample data, and watch its example domain',
  method: 'POST',
  path: '/operator/sample-data',
  access: 'operator',
  input: nothing,
  output: done,
});

export const removeSampleData = endpoint({
  summary: 'Remove the sample data and all that came of it',
  method: 'DELETE',
  path: '/operator/sample-data',
  access: 'operator',
  input: nothing,
  output: done,
});
