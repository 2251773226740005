export const reportActivity = ['reportIssued', 'reportDownloaded', 'monthlyReportOn', 'monthlyReportOff'] as const;

/** What sources can tell of. Each has the message `reports.topics.<topic>`. */
export const sourceTopics = ['credentials', 'claims', 'breaches', 'dark-web', 'vulnerabilities', 'threats'] as const;
export type SourceTopic = (typeof sourceTopics)[number];

/**
 * Best first. `partial` had a current source, but one failed, went stale or began late.
 * `unused` had a source, but the organisation had set up nothing to compare it with.
 */
export const topicStates = ['watched', 'partial', 'unused', 'stale', 'sample', 'missing'] as const;
export type TopicState = (typeof topicStates)[number];

export const topicTones = {
  watched: 'good',
  partial: 'medium',
  unused: 'critical',
  stale: 'critical',
  sample: 'high',
  missing: 'critical',
} as const satisfies Record<TopicState, string>;

/** Why the organisation was not wholly watched, whatever the sources held. */
export const watchGaps = ['joined-late', 'no-domain', 'no-patrol', 'no-products', 'unsubscribed', 'not-run'] as const;
export type WatchGap = (typeof watchGaps)[number];

/** How long one bar of a trend is. */
export const trendSteps = ['day', 'week', 'month', 'year'] as const;
export type TrendStep = (typeof trendSteps)[number];

export const closedStatuses = ['resolved', 'false-positive', 'accepted-risk'] as const;

export const EARLIEST_REPORTED_DAY = '2000-01-01';
