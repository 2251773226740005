import * as z from 'zod';
import { letterSections, needs, sendingWays } from '../catalog/incidents.ts';
import { endpoint } from './endpoint.ts';
import { day, fileDownload, id, locale, requiredText } from './fields.ts';
import { deadline, duty, MAX_TEXT, moment, reason, savedText, shortText, textChange } from './incidents.ts';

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

const notice = deadline.extend({
  letters: z.record(locale, letter),
  /** Changes whenever either text does. */
  fingerprint: z.string(),
  /** Findings that the draft leaves out, because the terms of their source forbid passing them on. */
  restricted: z.number(),
});
export type IncidentNotice = z.infer<typeof notice>;

const ofNotice = z.object({ id, duty });

export const getIncidentNotice = endpoint({
  summary: 'A notice in both languages, with what it still lacks; or, once sent, as it was then',
  method: 'GET',
  path: '/incidents/{id}/notices/{duty}',
  access: 'findings.view',
  input: ofNotice,
  output: notice,
});

export const saveNoticeSection = endpoint({
  summary: "Write one section of a notice, or with null go back to Ronda's draft",
  method: 'PATCH',
  path: '/incidents/{id}/notices/{duty}/text',
  access: 'incidents.manage',
  input: z.object({ ...textChange, duty, section: z.enum(letterSections), text: requiredText(MAX_TEXT).nullable() }),
  output: notice,
});

export const moveDeadline = endpoint({
  summary: "Give a notice another deadline, or without `dueAt` the rule's again",
  method: 'POST',
  path: '/incidents/{id}/notices/{duty}/deadline',
  access: 'incidents.manage',
  input: ofNotice.extend({ dueAt: moment.optional(), reason }),
  output: deadline,
});

export const waiveNotice = endpoint({
  summary: 'Mark a notice as not required, which stops its clock',
  method: 'POST',
  path: '/incidents/{id}/notices/{duty}/waive',
  access: 'incidents.manage',
  input: ofNotice.extend({ reason }),
  output: deadline,
});

export const resumeNotice = endpoint({
  summary: 'Start the clock again of a notice that was marked as not required, or as sent by mistake',
  method: 'POST',
  path: '/incidents/{id}/notices/{duty}/resume',
  access: 'incidents.manage',
  input: ofNotice.extend({ reason }),
  output: deadline,
});

const sendingFields = z.object({ sentAt: moment, way: z.enum(sendingWays), reference: shortText, locale }).partial();

export const recordNoticeSent = endpoint({
  summary: 'Record that the organisation has sent a notice, which stops its clock and freezes its text',
  method: 'POST',
  path: '/incidents/{id}/notices/{duty}/sent',
  access: 'incidents.manage',
  input: ofNotice.extend({
    ...sendingFields.shape,
    way: z.enum(sendingWays),
    /** Of the notice as it was read. If its text has changed since, nothing is recorded. */
    fingerprint: z.string().max(64).optional(),
  }),
  output: deadline,
});

export const correctNoticeSent = endpoint({
  summary: 'Correct when or how a notice was sent, or add its reference. Its text stays frozen',
  method: 'PATCH',
  path: '/incidents/{id}/notices/{duty}/sent',
  access: 'incidents.manage',
  input: ofNotice.extend(sendingFields.shape),
  output: deadline,
});

export const downloadNotice = endpoint({
  summary: 'A notice as a PDF',
  method: 'POST',
  path: '/incidents/{id}/notices/{duty}/pdf',
  access: 'export',
  input: ofNotice.extend({ locale }),
  output: fileDownload,
});
