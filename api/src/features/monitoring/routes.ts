import { Router } from 'express';
import { Refusal, refuse } from '#core/refusal.ts';
import { type Feature, route } from '#http/route.ts';
import { bearerTokenOf } from '#http/session.ts';
import type { Context } from '#platform/context.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { getReadiness } from '#shared/contract/system.ts';
import { isReady } from './state.ts';

function metricsRouter(context: Context): Router {
  const { metricsToken } = context.settings;
  const started = metricsToken && import('./metrics.ts').then(({ startMetrics }) => startMetrics(context));
  return Router().get('/', async (request, response) => {
    if (!started) throw new Refusal(404, 'no_such_route');
    // As digests, so that the time a comparison takes tells nothing of the token.
    if (digest(bearerTokenOf(request)) !== digest(metricsToken)) {
      response.set('WWW-Authenticate', 'Bearer');
      throw new Refusal(401, 'unauthenticated');
    }
    const { contentType, scrape } = await started;
    const text = await scrape();
    response.set('Content-Type', contentType).end(text);
  });
}

export const monitoringFeature: Feature = {
  mounts: [{ path: '/metrics', router: metricsRouter }],
  routes: [
    route(getReadiness, async ({ context }) => {
      if (!(await isReady(context))) throw refuse(503, 'not_ready');
      return { status: 'ready' } as const;
    }),
  ],
};
