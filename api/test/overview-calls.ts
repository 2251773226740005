import { widgetLists } from '#shared/catalog/overview.ts';
import { listAssets } from '#shared/contract/attack-surface.ts';
import { getProtection } from '#shared/contract/brand.ts';
import { listAffected } from '#shared/contract/breach-alert.ts';
import { listRunningDeadlines } from '#shared/contract/incidents.ts';
import {
  getExploited,
  getFindingTrend,
  getOverview,
  getRansomwareActivity,
  getSetupProgress,
  listSourceHealth,
} from '#shared/contract/overview.ts';
import { getQuota } from '#shared/contract/search.ts';
import { listSuppliers } from '#shared/contract/suppliers.ts';

/** What the overview's islands ask for. The benchmark sends these, and a browser test holds them to the page. */
export const overviewCalls = [
  [getSetupProgress, {}],
  [getFindingTrend, {}],
  [getOverview, {}],
  [listRunningDeadlines, {}],
  [getExploited, {}],
  [listAffected, widgetLists.employees],
  [listAssets, {}],
  [getProtection, {}],
  [listSuppliers, widgetLists.suppliers],
  [getRansomwareActivity, {}],
  [listSourceHealth, {}],
  [getQuota, {}],
];
