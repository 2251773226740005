import { arrivalsJob, watchJob } from '#core/watches/run-watches.ts';
import type { Feature, Mount, Route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { accountFeature } from './account/routes.ts';
import { activityFeature } from './activity/routes.ts';
import { alertsFeature } from './alerts/routes.ts';
import { apiKeysFeature } from './api-keys/routes.ts';
import { attackSurfaceFeature } from './attack-surface/routes.ts';
import { authFeature } from './auth/routes.ts';
import { brandFeature } from './brand/routes.ts';
import { breachAlertFeature } from './breach-alert/routes.ts';
import { checkerFeature } from './checker/routes.ts';
import { connectionsFeature } from './connections/routes.ts';
import { cveFeature } from './cve/routes.ts';
import { erasureFeature } from './erasure/routes.ts';
import { exchangeFeature } from './exchange/routes.ts';
import { findingsFeature } from './findings/routes.ts';
import { hibpFeature } from './hibp/routes.ts';
import { incidentsFeature } from './incidents/routes.ts';
import { installationFeature } from './installation/routes.ts';
import { monitoringFeature } from './monitoring/routes.ts';
import { organisationFeature } from './organisation/routes.ts';
import { osintFeature } from './osint/routes.ts';
import { outboxFeature } from './outbox/routes.ts';
import { overviewFeature } from './overview/routes.ts';
import { patrolFeature } from './patrol/routes.ts';
import { publicSiteFeature } from './public-site/routes.ts';
import { reportsFeature } from './reports/routes.ts';
import { searchFeature } from './search/routes.ts';
import { searchIndexFeature } from './search-index/routes.ts';
import { setupFeature } from './setup/routes.ts';
import { singleSignOnFeature } from './single-sign-on/routes.ts';
import { sourcesFeature } from './sources/routes.ts';
import { subscriptionFeature } from './subscription/routes.ts';
import { supplyChainFeature } from './supply-chain/routes.ts';
import { systemFeature } from './system/routes.ts';
import { teamFeature } from './team/routes.ts';
import { tenantsFeature } from './tenants/routes.ts';
import { threatsFeature } from './threats/routes.ts';

export const features: Feature[] = [
  accountFeature,
  activityFeature,
  alertsFeature,
  apiKeysFeature,
  attackSurfaceFeature,
  authFeature,
  breachAlertFeature,
  brandFeature,
  connectionsFeature,
  checkerFeature,
  cveFeature,
  erasureFeature,
  exchangeFeature,
  findingsFeature,
  hibpFeature,
  incidentsFeature,
  installationFeature,
  monitoringFeature,
  organisationFeature,
  osintFeature,
  outboxFeature,
  overviewFeature,
  patrolFeature,
  publicSiteFeature,
  reportsFeature,
  searchFeature,
  setupFeature(() => features),
  searchIndexFeature,
  singleSignOnFeature,
  sourcesFeature,
  subscriptionFeature,
  supplyChainFeature,
  teamFeature,
  tenantsFeature,
  threatsFeature,
  systemFeature(() => routes.map((route) => route.endpoint)),
];

export const routes: Route[] = features.flatMap((feature) => feature.routes);
export const mounts: Mount[] = features.flatMap((feature) => feature.mounts ?? []);
export const jobs: JobKind<Context, never>[] = [
  watchJob,
  arrivalsJob,
  ...features.flatMap((feature) => feature.jobs ?? []),
];
