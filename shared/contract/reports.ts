import * as z from 'zod';
import { findingKinds, findingStatuses, severities } from '../catalog/findings.ts';
import { closedStatuses, sourceTopics, topicStates, trendSteps, watchGaps } from '../catalog/reports.ts';
import { endpoint } from './endpoint.ts';
import { day, fileDownload, id, listOf, locale, nothing, paging, timestamp } from './fields.ts';

/** Both days are included. */
const period = z.object({ from: day, to: day });
export type Period = z.infer<typeof period>;

const count = z.number();
const bySeverity = z.record(z.enum(severities), count);
export type BySeverity = z.infer<typeof bySeverity>;

/** From being found to being resolved, in hours. */
const resolution = z.object({ count, medianHours: z.number().nullable(), longestHours: z.number().nullable() });
export type Resolution = z.infer<typeof resolution>;

/** Counts only. Nothing in it names a person, a host or a supplier. */
const reportFigures = z.object({
  period,
  /** The period ends today. */
  isUnfinished: z.boolean(),
  hasSamples: z.boolean(),
  /** By the day on which Ronda found them, whatever their status. */
  found: z.object({
    total: count,
    historical: count,
    bySeverity,
    byStatus: z.record(z.enum(findingStatuses), count),
    byKind: z.array(z.object({ kind: z.enum(findingKinds), total: count, bySeverity })),
  }),
  /** Closed in the period, whenever they were found, and not opened again since. */
  closed: z.record(z.enum(closedStatuses), count),
  resolution: resolution.extend({ bySeverity: z.record(z.enum(severities), resolution) }),
  /** From each finding's history. */
  openAtStart: count,
  openAtEnd: count,
  /** The inbox as it is now, whatever the period. */
  now: z.object({ open: count, bySeverity, overdue: count, unassignedUrgent: count }),
  /** Null when the organisation was not in Ronda for the whole of the period before. */
  previous: z.object({ period, found: count, bySeverity, resolution }).nullable(),
  trend: z.object({
    step: z.enum(trendSteps),
    points: z.array(period.extend({ found: bySeverity, closed: count, open: count })),
  }),
  /** The notices are those that are unsent now, and those sent late: in the period, or of its incidents. */
  incidents: z.object({ total: count, overdueNotices: count, runningNotices: count, lateNotices: count }),
  suppliers: z.object({ total: count, added: count, worse: count, atRisk: count }),
  assets: z.object({ total: count, better: count, worse: count, unscanned: count }),
  coverage: z.object({
    topics: z.record(z.enum(sourceTopics), z.enum(topicStates)),
    gaps: z.array(z.enum(watchGaps)),
  }),
});
export type ReportFigures = z.infer<typeof reportFigures>;

export const getReportFigures = endpoint({
  summary: "A period's figures, as a report issued now would give them",
  method: 'GET',
  path: '/reports/figures',
  access: 'findings.view',
  input: period,
  output: reportFigures,
});

const report = period.extend({
  id: z.number(),
  locale,
  /** Null for a monthly report. */
  issuedBy: z.string().nullable(),
  hasSamples: z.boolean(),
  /** Of the PDF, in bytes. */
  size: z.number(),
  sha256: z.string(),
  createdAt: timestamp,
});
export type Report = z.infer<typeof report>;

export const listReports = endpoint({
  summary: 'The reports that have been issued, newest first',
  method: 'GET',
  path: '/reports',
  access: 'findings.view',
  input: z.object(paging),
  output: listOf(report),
});

export const issueReport = endpoint({
  summary: 'Issue a report for a period. It can be neither changed nor removed',
  method: 'POST',
  path: '/reports',
  access: 'export',
  input: period.extend({ locale: locale.optional() }),
  output: report,
});

export const downloadReport = endpoint({
  summary: "An issued report's PDF",
  method: 'GET',
  path: '/reports/{id}/pdf',
  access: 'export',
  input: z.object({ id }),
  output: fileDownload,
});

const monthlyReport = z.object({ isOn: z.boolean(), recipients: count, canSendMail: z.boolean() });

export const getMonthlyReport = endpoint({
  summary: 'Whether a report is mailed each month, and to how many members',
  method: 'GET',
  path: '/reports/monthly',
  access: 'findings.view',
  input: nothing,
  output: monthlyReport,
});

export const switchMonthlyReport = endpoint({
  summary: 'Switch the monthly report on or off',
  method: 'PATCH',
  path: '/reports/monthly',
  access: 'organisation.manage',
  input: z.object({ isOn: z.boolean() }),
  output: monthlyReport,
});
