import * as z from 'zod';
import { endpoint } from './endpoint.ts';
import { done, id, nothing, timestamp } from './fields.ts';

const job = z.object({
  id: z.coerce.number(),
  name: z.string(),
  state: z.enum(['running', 'waiting', 'failed']),
  lastRunAt: timestamp.nullable(),
  nextRunAt: timestamp.nullable(),
  failReason: z.string().nullable(),
});
export type Job = z.infer<typeof job>;

const switches = z.object({ maintenance: z.boolean(), signUp: z.boolean() });
const installation = switches.extend({
  /** The server's address is shown without its user and password. */
  mail: z.object({ server: z.string().nullable(), from: z.string(), isSetByEnvironment: z.boolean() }),
  jobs: z.array(job),
});
export type Installation = z.infer<typeof installation>;

export const getInstallation = endpoint({
  summary: "The installation's switches, mail server and jobs",
  method: 'GET',
  path: '/operator/installation',
  access: 'operator',
  input: nothing,
  output: installation,
});

export const setSwitches = endpoint({
  summary: 'Switch maintenance mode or sign-up on or off',
  method: 'PATCH',
  path: '/operator/installation',
  access: 'operator',
  input: switches.partial(),
  output: done,
});

export const setMailServer = endpoint({
  summary: 'Set the mail server, or with null remove it',
  method: 'POST',
  path: '/operator/mail',
  access: 'operator',
  example: { url: 'smtps://mail.example.com' },
  input: z.object({
    url: z
      .url({ protocol: /^smtps?$/, hostname: /./, error: 'validation.smtpUrl' })
      .max(1000)
      .nullable(),
    from: z
      .string()
      .trim()
      .max(300)
      .regex(/^$|^[^\r\n]+@[^\r\n]+$/, 'validation.emailInvalid')
      .default(''),
  }),
  output: done,
});

export const sendTestMail = endpoint({
  summary: 'Send yourself a test message now, and learn why if it fails',
  method: 'POST',
  path: '/operator/mail/test',
  access: 'operator',
  input: nothing,
  output: done,
});

export const runJob = endpoint({
  summary: 'Run a waiting or failed job now',
  method: 'POST',
  path: '/operator/jobs/{id}/run',
  access: 'operator',
  input: z.object({ id }),
  output: done,
});
