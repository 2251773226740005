export const threatFeeds = ['malware', 'phishing'] as const;
export type ThreatFeed = (typeof threatFeeds)[number];

/** An `ip` may carry a port. */
export const threatTypes = ['url', 'domain', 'ip', 'hash', 'email', 'filename'] as const;
export type ThreatType = (typeof threatTypes)[number];

/** Where sources disagree, the earliest of these wins. */
export const threatStatuses = ['online', 'offline', 'listed', 'stale', 'context', 'revoked'] as const;
export type ThreatStatus = (typeof threatStatuses)[number];

/** What the feeds say of something that was looked up, from the most definite. */
export const verdicts = ['listed', 'host_listed', 'other_pages', 'not_listed'] as const;
export type Verdict = (typeof verdicts)[number];

/** Context and withdrawn reports are shown, but accuse nothing. */
export const isAccusing = (status: ThreatStatus): boolean => status !== 'context' && status !== 'revoked';
