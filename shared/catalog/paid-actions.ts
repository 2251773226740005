/** Each costs one request from the organisation's quota. */
export const paidActions = [
  'search',
  'page',
  'globalSearch',
  'globalView',
  'pivot',
  'detail',
  'unmask',
  'export',
  'download',
] as const;
export type PaidAction = (typeof paidActions)[number];
