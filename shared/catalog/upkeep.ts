export const upkeepActivity = [] as const;
