import { Router } from 'express';
import { refuse } from '#core/refusal.ts';
import type { Feature } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { catalogueRoutes } from './catalogue-routes.ts';
import { hibpFailures } from './protocol.ts';
import { searchRoutes } from './search-routes.ts';
import { subscriptionRoutes } from './subscription-routes.ts';

/** Not 404, which a client that asks for pastes would read as "in none". */
function notServed(): never {
  throw refuse(501, 'hibp_route');
}

function router(context: Context): Router {
  const served = [catalogueRoutes, searchRoutes, subscriptionRoutes].map((routes) => routes(context));
  return Router()
    .use(...served, notServed)
    .use(hibpFailures(context.log));
}

export const hibpFeature: Feature = { routes: [], mounts: [{ path: '/api/v3', router }] };
