export const exchangeActivity = [] as const;
