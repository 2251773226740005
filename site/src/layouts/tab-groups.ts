import { breachAlertPages } from '#site/features/breach-alert/pages.ts';
import { openApiPages } from '#site/features/open-api/pages.ts';
import { patrolPages } from '#site/features/patrol/pages.ts';
import type { TabPage } from '#site/lib/tab-page.ts';

/** The features that have several pages. The palette offers each page, and the middleware guards it. */
export const tabGroups: TabPage[][] = [breachAlertPages, patrolPages, openApiPages];
