import * as z from 'zod';
import { findingStatuses, severities } from '../catalog/findings.ts';
import { endpoint } from './endpoint.ts';
import {
  consent,
  coverage,
  done,
  email,
  fileDownload,
  id,
  linkToken,
  listOf,
  locale,
  paging,
  sourceCredit,
  spreadsheetFormat,
  timestamp,
} from './fields.ts';
import { allowance } from './subscription.ts';

export const MAX_IMPORTED_EMAILS = 20_000;
export const targetEmailKinds = ['employee', 'target'] as const;
export type TargetEmailKind = (typeof targetEmailKinds)[number];

/** An outside address is `queued` until its owner has been mailed, and then `pending` until the owner answers. */
export const targetEmailStates = ['watched', 'queued', 'pending', 'withdrawn', 'former'] as const;
export type TargetEmailState = (typeof targetEmailStates)[number];

const kind = z.enum(targetEmailKinds);
const name = z.string().trim().max(200);
const query = z.string().trim().max(254).optional();
/** A form or a query has only text. */
const flag = z.union([z.boolean(), z.stringbool()]).default(false);

const targetEmail = z.object({
  id: z.number(),
  email: z.string(),
  name: z.string(),
  kind,
  locale,
  isVip: z.boolean(),
  isSample: z.boolean(),
  state: z.enum(targetEmailStates),
  breachCount: z.number(),
  createdAt: timestamp,
});
export type TargetEmail = z.infer<typeof targetEmail>;

export const listTargetEmails = endpoint({
  summary: 'Target and employee emails, newest first',
  method: 'GET',
  path: '/breach-alert/target-emails',
  access: 'findings.view',
  input: z.object({ ...paging, query, only: z.enum([...targetEmailKinds, 'vip', 'former']).optional() }),
  output: listOf(targetEmail).extend({ allowance }),
});

export const addTargetEmail = endpoint({
  summary: 'Add an address. One outside the verified domains waits for its owner to confirm',
  method: 'POST',
  path: '/breach-alert/target-emails',
  access: 'breach-alert.manage',
  input: z.object({
    email,
    name: name.default(''),
    kind: kind.default('employee'),
    locale: locale.optional(),
    isVip: z.boolean().default(false),
    consent,
  }),
  output: targetEmail,
});

export const updateTargetEmail = endpoint({
  summary: 'Change an address. A former employee takes no slot',
  method: 'PATCH',
  path: '/breach-alert/target-emails/{id}',
  access: 'breach-alert.manage',
  input: z.object({ name, kind, locale, isVip: z.boolean(), isFormer: z.boolean() }).partial().extend({ id }),
  output: targetEmail,
});

export const removeTargetEmails = endpoint({
  summary: "Remove addresses: all of them, or none. An outside address's findings go with it",
  method: 'POST',
  path: '/breach-alert/target-emails/delete',
  access: 'breach-alert.manage',
  input: z.object({ ids: z.array(id).min(1, 'validation.atLeastOne').max(100) }),
  output: done,
});

export const askOwnerAgain = endpoint({
  summary: "Mail an outside address's owner again",
  method: 'POST',
  path: '/breach-alert/target-emails/{id}/ask',
  access: 'breach-alert.manage',
  input: z.object({ id }),
  output: targetEmail,
});

const person = z.object({ name: z.string(), email: z.string() });

export const importTargetEmails = endpoint({
  summary: 'Add the addresses in a spreadsheet. With `dryRun` nothing is stored, and no consent is needed',
  method: 'POST',
  path: '/breach-alert/target-emails/import',
  access: 'breach-alert.manage',
  example: { dryRun: true },
  upload: { maxMegabytes: 5, extensions: ['csv', 'xls', 'xlsx'] },
  input: z.object({
    dryRun: flag,
    kind: kind.default('employee'),
    /** The file is the whole list of this kind. Employees that it lacks become former, and targets are removed. */
    replace: flag,
    consent: flag,
  }),
  output: z.object({
    rows: z.array(person.extend({ isVip: z.boolean().optional(), locale: locale.optional() })),
    errors: z.array(z.object({ row: z.number(), column: z.string(), message: z.string() })),
    additions: z.array(person.extend({ needsConfirmation: z.boolean() })),
    changes: z.array(person),
    removals: z.array(person),
    /** As it is, or would be, afterwards. */
    allowance,
  }),
});

export const getTargetEmailTemplate = endpoint({
  summary: 'A file to fill in for an import',
  method: 'GET',
  path: '/breach-alert/target-emails/import-template',
  access: 'breach-alert.manage',
  input: z.object({ format: spreadsheetFormat.default('xlsx') }),
  output: fileDownload,
});

const ownerAnswer = z.object({
  organisation: z.string(),
  email: z.string(),
  state: z.enum(['pending', 'expired', 'confirmed', 'withdrawn']),
});

export const checkOwnerLink = endpoint({
  summary: "What a link mailed to an outside address's owner is about. It changes nothing",
  method: 'POST',
  path: '/breach-alert/owner/check',
  access: 'public',
  input: z.object({ token: linkToken }),
  output: ownerAnswer,
});

export const answerAsOwner = endpoint({
  summary: 'Agree to an address being watched, or refuse or withdraw',
  method: 'POST',
  path: '/breach-alert/owner/answer',
  access: 'public',
  input: z.object({ token: linkToken, agrees: z.boolean() }),
  output: ownerAnswer,
});

const affectedAddress = z.object({
  /** Of its finding. */
  id: z.number(),
  email: z.string(),
  name: z.string(),
  isVip: z.boolean(),
  isFormer: z.boolean(),
  isSample: z.boolean(),
  severity: z.enum(severities),
  status: z.enum(findingStatuses),
  breachCount: z.number(),
  happenedAt: timestamp,
  /** When a broadcast last went to it. */
  toldAt: timestamp.nullable(),
});
export type AffectedAddress = z.infer<typeof affectedAddress>;

export const listAffected = endpoint({
  summary: 'The addresses under verified domains, and the confirmed ones outside, that are in a breach',
  method: 'GET',
  path: '/breach-alert/addresses',
  access: 'findings.view',
  input: z.object({ ...paging, query, status: z.literal('open').optional() }),
  output: listOf(affectedAddress).extend({ domains: z.array(z.string()), openCount: z.number(), allowance, coverage }),
});

const breach = z.object({
  title: z.string(),
  source: sourceCredit,
  /** Null when the source gives none, as in a combo list. */
  date: z.string().nullable(),
  detectedAt: timestamp,
  dataClasses: z.array(z.string()),
  isInfection: z.boolean(),
});
export type Breach = z.input<typeof breach>;

export const listBreaches = endpoint({
  summary: "One address's breaches, the latest detected first",
  method: 'GET',
  path: '/breach-alert/breaches',
  access: 'findings.view',
  input: z.object({ email }),
  output: z.object({ items: z.array(breach), findingId: z.number().nullable() }),
});

const broadcast = z.object({
  /** Without it, everyone with an open finding who has not been told of all their breaches. */
  emails: z.array(email).min(1, 'validation.atLeastOne').max(100).optional(),
  /** For those whose own language is not known. */
  locale: locale.optional(),
  note: z.string().trim().max(1000).default(''),
});

export const previewBroadcast = endpoint({
  summary: 'Who a broadcast would reach, and one mail in each of their languages',
  method: 'POST',
  path: '/breach-alert/broadcasts/preview',
  access: 'breach-alert.manage',
  input: broadcast,
  output: z.object({
    total: z.number(),
    /** The first 100. */
    recipients: z.array(z.string()),
    /** A broadcast reaches at most 2,000. The next takes these. */
    remaining: z.number(),
    examples: z.array(z.object({ locale, recipient: z.string(), subject: z.string(), text: z.string() })),
    canSendMail: z.boolean(),
  }),
});

export const sendBroadcast = endpoint({
  summary: 'Mail each affected address separately. `total` is that of the preview',
  method: 'POST',
  path: '/breach-alert/broadcasts',
  access: 'breach-alert.manage',
  input: broadcast.extend({ total: z.number().int().min(0) }),
  output: z.object({ total: z.number() }),
});

export const listBroadcasts = endpoint({
  summary: 'Past broadcasts, newest first',
  method: 'GET',
  path: '/breach-alert/broadcasts',
  access: 'findings.view',
  input: z.object(paging),
  output: listOf(
    z.object({
      id: z.number(),
      sender: z.string(),
      note: z.string(),
      recipientCount: z.number(),
      /** Of the mails of the last 30 days. */
      waiting: z.number(),
      refused: z.number(),
      createdAt: timestamp,
    }),
  ),
});
