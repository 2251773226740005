import * as z from 'zod';
import { fileTypes } from '../catalog/attachments.ts';
import { PASSWORD_MASK, secretKinds } from '../catalog/credentials.ts';
import { indicatorTypes } from '../indicators/indicator.ts';
import { sourceCredit, timestamp } from './fields.ts';

const optionalText = z.string().nullable().default(null);
const texts = z.array(z.string()).default([]);

const common = {
  id: z.number(),
  source: sourceCredit,
  /** Its source's terms keep it out of exports. */
  isRestricted: z.boolean(),
  isImportant: z.boolean().default(false),
  date: timestamp,
  detectedAt: timestamp,
};

const device = z.object({
  id: z.number(),
  name: optionalText,
  userName: optionalText,
  system: optionalText,
  ip: optionalText,
  country: optionalText,
  family: optionalText,
  /** False when the log gave no date, and the result has that of its import. */
  isDated: z.boolean(),
});

/** Staff on the organisation's systems, staff elsewhere, and customers on its sites. */
export const loginRoles = ['own-system', 'elsewhere', 'customer'] as const;

const credentialResult = z.object({
  ...common,
  kind: z.literal('credential'),
  login: z.string(),
  password: z.literal(PASSWORD_MASK),
  secretKind: z.enum(secretKinds),
  url: optionalText,
  role: z.enum(loginRoles),
  /** A customer's address on the organisation's site is listed, but its password is never shown. */
  isCustomer: z.boolean(),
  device: device.nullable().default(null),
  /** The breach's title, where the source holds several. */
  breach: optionalText,
});
export type CredentialResult = z.infer<typeof credentialResult>;

/** Who is said to have been breached. */
const claim = { domains: texts, country: optionalText, sector: optionalText };

const victimResult = z.object({
  ...common,
  ...claim,
  kind: z.literal('victim'),
  victim: z.string(),
  group: z.string(),
  isMasked: z.boolean(),
  description: optionalText,
  excerpt: z.string(),
  url: optionalText,
});

const breachResult = z.object({
  ...common,
  ...claim,
  kind: z.literal('breach'),
  victim: z.string(),
  excerpt: z.string(),
  breachDate: z.string(),
  accounts: z.number().nullable().default(null),
  isVerified: z.boolean(),
});

const collected = {
  ...common,
  ...claim,
  victim: optionalText,
  title: optionalText,
  excerpt: z.string(),
  files: z.array(z.object({ name: z.string(), type: z.enum(fileTypes) })),
};

const telegramParty = z.object({ id: optionalText, title: optionalText, userName: optionalText });
export type TelegramParty = z.infer<typeof telegramParty>;

export const searchResult = z.discriminatedUnion('kind', [
  credentialResult,
  victimResult,
  breachResult,
  z.object({ ...collected, kind: z.literal('page'), url: optionalText, author: optionalText, lastSeenAt: timestamp }),
  z.object({
    ...collected,
    kind: z.literal('message'),
    channel: telegramParty,
    sender: telegramParty.nullable().default(null),
  }),
]);
export type SearchResult = z.infer<typeof searchResult>;

const attachment = z.object({
  name: z.string(),
  type: z.enum(fileTypes),
  size: z.number().nullable().default(null),
  sha256: optionalText,
  gps: z.object({ latitude: z.number(), longitude: z.number() }).nullable().default(null),
  /** What a download gives. */
  download: z.enum(['original', 'text']).nullable(),
});

export const resultDetail = z.object({
  item: searchResult,
  /** Masked. */
  text: optionalText,
  isCut: z.boolean().default(false),
  indicators: z.array(z.object({ type: z.enum(indicatorTypes), value: z.string() })),
  dataClasses: texts,
  attachments: z.array(attachment).default([]),
  /** Credential lines that were taken out of the text. */
  movedCredentials: z.number().default(0),
  /** What else was on the same infected device: listed if in scope, and otherwise only counted. */
  onDevice: z
    .object({
      logins: z.array(credentialResult),
      otherLogins: z.number(),
      cookieHosts: texts,
      otherCookieHosts: z.number(),
    })
    .nullable()
    .default(null),
});
export type ResultDetail = z.infer<typeof resultDetail>;

const tally = z.array(z.object({ key: z.string(), count: z.number() }));

/** Counts of listings. Months are YYYY-MM, in order and with no gaps; the others are the commonest ten. */
export const trends = z.object({ total: z.number(), month: tally, group: tally, sector: tally, country: tally });
export type Trends = z.infer<typeof trends>;
