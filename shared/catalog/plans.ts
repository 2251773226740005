export const limits = ['members', 'targetEmails', 'patrolTargets', 'detections', 'assets'] as const;
export type Limit = (typeof limits)[number];

/** What an organisation subscribes to, each with an expiry of its own. */
export const paidFeatures = ['cyber-patrol', 'data-breach-alert', 'attack-surface-monitoring'] as const;
export type PaidFeature = (typeof paidFeatures)[number];

export const limitsOfFeature: Record<PaidFeature, Limit[]> = {
  'cyber-patrol': ['patrolTargets', 'detections'],
  'data-breach-alert': ['targetEmails'],
  'attack-surface-monitoring': ['assets'],
};

export const subscriptionStates = ['active', 'expires-today', 'expired', 'not-subscribed'] as const;
export type SubscriptionState = (typeof subscriptionStates)[number];

/** People's requests are debited. Scheduled runs are only recorded. */
export const spenders = ['team', 'detection-patrol', 'target-patrol', 'patrol'] as const;
export type Spender = (typeof spenders)[number];
