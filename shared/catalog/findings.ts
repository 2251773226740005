import { patrolFindingKinds, patrolReasons } from './patrols.ts';
import { watchCatalog } from './watches.ts';

const watched = Object.values(watchCatalog);

/** Most severe first. */
export const severities = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof severities)[number];

/** Each has the messages `findings.kind.…`, `findings.headline.…` and three steps under `findings.advice.…`. */
export const findingKinds = [...watched.flatMap(({ kinds }) => kinds), ...patrolFindingKinds];
export type FindingKind = (typeof findingKinds)[number];

/** Whether NVD's analysis names the product, or only the words of a report do. */
export const confidences = ['confirmed', 'possible'] as const;
export type Confidence = (typeof confidences)[number];

export const findingStatuses = ['new', 'investigating', 'resolved', 'false-positive', 'accepted-risk'] as const;
export type FindingStatus = (typeof findingStatuses)[number];

export const openStatuses: FindingStatus[] = ['new', 'investigating'];

/** Each has the message `findings.reasons.…`. */
export const reasonCodes = [...watched.flatMap(({ reasons }) => reasons), ...patrolReasons];

/** One step more severe, as far as there is one. */
export const raised = (severity: Severity): Severity => severities[severities.indexOf(severity) - 1] ?? severity;

export const severitiesFrom = (lowest: Severity): Severity[] => severities.slice(0, severities.indexOf(lowest) + 1);

/** What is kept in a finding's history. `fixed` is Ronda's own recheck. */
export const findingEventTypes = ['comment', 'status', 'assignee', 'due', 'reopened', 'fixed'] as const;
export type FindingEventType = (typeof findingEventTypes)[number];
