export const reportActivity = [] as const;
