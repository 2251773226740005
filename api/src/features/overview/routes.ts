import { Op } from 'sequelize';
import type { z } from 'zod';
import { mostSevere, visibleTo } from '#core/findings/findings.ts';
import { withSources } from '#core/findings/present.ts';
import { coverageOf } from '#core/intel/coverage.ts';
import { creditOf, type Dataset, loadDatasets, statusOf } from '#core/intel/datasets.ts';
import { watches } from '#core/watches/watches.ts';
import { type Feature, route } from '#http/route.ts';
import { openStatuses } from '#shared/catalog/findings.ts';
import { getOverview, listSourceHealth } from '#shared/contract/overview.ts';
import { exploitedRoute } from './exploited.ts';
import { findRoute } from './find.ts';
import { ransomwareRoute } from './ransomware.ts';
import { setupRoute, standingOf } from './setup.ts';
import { countBySeverity, trendRoute } from './trend.ts';

const URGENT_SHOWN = 6;
const WORST_FIRST = ['failed', 'running', 'ok'];

const presentSource = (dataset: Dataset): z.input<typeof listSourceHealth.output>['items'][number] => ({
  ...dataset.get(),
  ...creditOf(dataset),
  status: statusOf(dataset),
});

export const overviewFeature: Feature = {
  routes: [
    setupRoute,
    trendRoute,
    exploitedRoute,
    ransomwareRoute,
    findRoute,

    route(getOverview, async ({ context, member: { organisationId, organisation } }) => {
      const { db, corpus } = context;
      const open = { ...(await visibleTo(db, organisationId)), status: openStatuses };
      const mostUrgent = await mostSevere(db, open, URGENT_SHOWN);
      const datasets = await loadDatasets(corpus, {});
      const stalestWatch = await watches(db).findOne({
        where: { organisationId, lastRunAt: { [Op.ne]: null } },
        order: ['lastRunAt'],
      });
      return {
        ...(await standingOf(context, organisation)),
        openFindings: await countBySeverity(db, open),
        mostUrgent: await withSources(db, organisationId, mostUrgent),
        lastWatchedAt: stalestWatch?.lastRunAt ?? null,
        sources: datasets.map(presentSource),
        coverage: coverageOf(datasets, mostUrgent.length > 0),
      };
    }),

    route(listSourceHealth, async ({ context }) => ({
      items: (await loadDatasets(context.corpus, {}))
        .map(presentSource)
        .sort(
          (a, b) =>
            WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status) ||
            Number(b.lastSuccessAt) - Number(a.lastSuccessAt),
        ),
    })),
  ],
};
