import * as z from 'zod';
import { severities } from '../catalog/findings.ts';
import {
  accountParts,
  changeKinds,
  deadlineStates,
  duties,
  entryKinds,
  incidentStatuses,
  letterSections,
  needs,
  regimes,
  sendingWays,
} from '../catalog/incidents.ts';
import { endpoint } from './endpoint.ts';
import {
  day,
  done,
  email,
  fileDownload,
  id,
  listOf,
  locale,
  nothing,
  paging,
  requiredText,
  timestamp,
} from './fields.ts';
import { finding, MAX_CHANGED_AT_ONCE } from './findings.ts';

const shortText = z.string().trim().max(200);
const reason = requiredText(500);
const duty = z.enum(duties);
const findingIds = z.array(id).max(MAX_CHANGED_AT_ONCE);

/** ISO 8601. Without an offset it is in the organisation's time zone. */
const moment = z.iso.datetime({ offset: true, local: true });

const incidentProfile = z.object({
  /** Those that a new incident starts with. */
  regimes: z.array(z.enum(regimes)).max(regimes.length),
  address: z.string().trim().max(500),
  officerName: shortText,
  officerEmail: z.union([z.literal(''), email], 'validation.emailInvalid'),
  officerPhone: shortText,
  signerName: shortText,
  signerTitle: shortText,
  pdpAuthority: z.string().trim().max(500),
  sectorCsirt: z.string().trim().max(500),
  ojkOffice: z.string().trim().max(500),
  /** In hours or working days, as the duty counts. One that is absent follows the rule. */
  periods: z.partialRecord(duty, z.number().int().min(1).max(720)),
  /** From 1 for Monday. */
  workingDays: z.array(z.number().int().min(1).max(7)).min(1, 'validation.atLeastOne').max(7),
  holidays: z.array(z.object({ day, name: z.string().trim().max(100) })).max(400),
});
export type IncidentProfile = z.infer<typeof incidentProfile>;

const sending = z.object({ way: z.enum(sendingWays), reference: z.string(), locale, recordedBy: z.string() });
export type Sending = z.infer<typeof sending>;

const deadline = z.object({
  duty,
  state: z.enum(deadlineStates),
  dueAt: timestamp,
  /** Why it was moved from the rule's time, if it was. */
  dueReason: z.string().nullable(),
  waivedReason: z.string().nullable(),
  sentAt: timestamp.nullable(),
  sending: sending.nullable(),
});
export type Deadline = z.infer<typeof deadline>;

const incidentSummary = z.object({
  id: z.number(),
  title: z.string(),
  severity: z.enum(severities),
  status: z.enum(incidentStatuses),
  knownAt: timestamp,
  isSample: z.boolean(),
  closedAt: timestamp.nullable(),
  /** The nearest first. */
  deadlines: z.array(deadline),
});
export type IncidentSummary = z.infer<typeof incidentSummary>;

const savedText = z.object({
  text: z.string(),
  /** To send back with a change. 0 until someone has written it. */
  version: z.number(),
  editor: z.string().nullable(),
  editedAt: timestamp.nullable(),
});
export type SavedText = z.infer<typeof savedText>;

const incident = incidentSummary.extend({
  occurredOn: day.nullable(),
  /** As the team stated them. Null follows the findings. */
  peopleCount: z.number().nullable(),
  dataClasses: z.array(z.string()).nullable(),
  fromFindings: z.object({
    findings: z.number(),
    /** Linked, but not to be shown: their domain is no longer verified, or a key may not have them. */
    withheld: z.number(),
    people: z.number(),
    staff: z.number(),
    customers: z.number(),
    dataClasses: z.array(z.string()),
  }),
  account: z.array(savedText.extend({ part: z.enum(accountParts), locale })),
  /** For each unsent notice, what its Indonesian or English text still lacks. */
  missing: z.array(z.object({ duty, locale, needs: z.array(z.enum(needs)) })),
  /** A deadline counts working days through a year for which no holiday is listed. */
  lacksHolidays: z.boolean(),
});
export type Incident = z.infer<typeof incident>;

const entryText = z.partialRecord(locale, z.string().trim().max(2000));

const entry = z.object({
  id: z.number(),
  kind: z.enum([...entryKinds, ...changeKinds]),
  happenedAt: timestamp,
  /** Null for Ronda itself. */
  actor: z.string().nullable(),
  text: entryText,
  /** Of a change that Ronda recorded. */
  details: z
    .object({
      duty,
      regime: z.enum(regimes),
      status: z.enum(incidentStatuses),
      way: z.enum(sendingWays),
      count: z.number(),
      from: z.string(),
      to: z.string(),
      remark: z.string(),
    })
    .partial(),
});
export type TimelineEntry = z.infer<typeof entry>;

/** A change is refused with `edit_conflict` unless `version` is that of the stored text. */
const textChange = { id, locale, version: z.number().int().min(0) };
const MAX_TEXT = 20_000;

const letter = z.object({
  day,
  sections: z.array(
    savedText.extend({
      name: z.enum(letterSections),
      /** In the letter's language. Null for the parts around its body. */
      heading: z.string().nullable(),
      /** What the facts give now, where someone has written their own text. */
      draft: z.string().nullable(),
      needs: z.array(z.enum(needs)),
      /** `outdated`: the facts changed after the edit. `editedElsewhere`: only the other language was edited. */
      warnings: z.array(z.enum(['outdated', 'untranslated', 'editedElsewhere'])),
    }),
  ),
});
export type Letter = z.infer<typeof letter>;
export type LetterInput = z.input<typeof letter>;

const notice = deadline.extend({
  letters: z.record(locale, letter),
  /** Changes whenever either text does. */
  fingerprint: z.string(),
  /** Findings that the draft leaves out, because the terms of their source forbid passing them on. */
  restricted: z.number(),
});
export type IncidentNotice = z.infer<typeof notice>;

const ofNotice = z.object({ id, duty });

const sendingFields = z.object({ sentAt: moment, way: z.enum(sendingWays), reference: shortText, locale }).partial();
