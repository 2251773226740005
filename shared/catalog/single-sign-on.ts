export const singleSignOnActivity = [] as const;
