export const incidentActivity = [] as const;
