import { runDuePatrols } from '#core/patrols/run-patrols.ts';
import type { Feature } from '#http/route.ts';
import { detectionRoutes } from './detection-routes.ts';
import { patrolJobs } from './jobs.ts';
import { patrolRoutes } from './patrol-routes.ts';
import { patrolSamples } from './samples.ts';
import { targetRoutes } from './target-routes.ts';

export const patrolFeature: Feature = {
  routes: [...targetRoutes, ...detectionRoutes, ...patrolRoutes],
  jobs: patrolJobs,
  patrolNow: async (context, signal) => void (await runDuePatrols(context, signal, { all: true })),
  samples: patrolSamples,
};
