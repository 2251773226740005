/** Each costs one request from the organisation's quota. */
export const paidActions = ['search', 'page', 'unmask'] as const;
export type PaidAction = (typeof paidActions)[number];
