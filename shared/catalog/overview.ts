/** How far back the overview's trends look, today included. */
export const OVERVIEW_DAYS = 30;

/** The country whose ransomware claims it counts. */
export const HOME_COUNTRY = 'ID';

/** A new organisation's checklist, in order. Each has the messages `overview.steps.<name>.title` and `.text`. */
export const setupSteps = ['domain', 'source', 'alerts', 'asset', 'supplier', 'colleague'] as const;
export type SetupStep = (typeof setupSteps)[number];

/** What the widgets that show the top of a feature's own list ask it for. */
export const widgetLists = {
  employees: { status: 'open', limit: 3 },
  suppliers: { risk: 'at-risk', limit: 3 },
} as const;
