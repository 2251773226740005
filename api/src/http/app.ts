import express, { type Express, type RequestHandler, Router } from 'express';
import helmet from 'helmet';
import { Refusal } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import type { Logger } from '#platform/log.ts';
import { UNSUBSCRIBE_PAGE } from '#shared/catalog/checker.ts';
import { localePath } from '#shared/catalog/locales.ts';
import { ERROR_REPORT_PATH, publicRoutes } from '#shared/catalog/public-routes.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { bindRoutes } from './binder.ts';
import { failureHandler, localeOf } from './failures.ts';
import type { Mount, Route } from './route.ts';
import { sessionMiddleware } from './session.ts';
import { siteHost } from './site-host.ts';

/** The path alone: a query or a body may hold a secret. */
function logRequests(log: Logger): RequestHandler {
  return ({ method, path }, response, next) => {
    const startedAt = performance.now();
    response.on('finish', () => {
      const entry = { method, path, status: response.statusCode, ms: Math.round(performance.now() - startedAt) };
      log[method === 'GET' ? 'debug' : 'info'](entry, 'request');
    });
    next();
  };
}

/** An error report's address ends in the whole failed path, and a route's parameter is one segment. */
const foldFailedPath: RequestHandler = (request, _response, next) => {
  if (`${request.path}/`.startsWith(`${ERROR_REPORT_PATH}/`))
    request.url = `${ERROR_REPORT_PATH}/${encodeURIComponent(request.path.slice(ERROR_REPORT_PATH.length) || '/')}`;
  next();
};

/** A mail program that lacks RFC 8058 opens the List-Unsubscribe address in a browser. A GET itself changes nothing. */
const toUnsubscribePage: RequestHandler = (request, response) => {
  const fragment = new URLSearchParams({ token: String(request.params.token) });
  response.redirect(`${localePath(localeOf(request), UNSUBSCRIBE_PAGE)}#${fragment}`);
};

const asData: RequestHandler = (_request, response, next) => {
  response.set({
    'Cache-Control': 'no-store',
    'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
  });
  next();
};

function apiRouter(context: Context, routes: Route[]): Router {
  return Router()
    .get(publicRoutes.unsubscribe.path.replace('{token}', ':token'), toUnsubscribePage)
    .use(foldFailedPath, express.json({ limit: '100kb' }), ...sessionMiddleware(context), bindRoutes(context, routes))
    .use(() => {
      throw new Refusal(404, 'no_such_route');
    });
}

export async function createApp(
  context: Context,
  parts: { routes: Route[]; mounts?: Mount[]; site: boolean },
): Promise<Express> {
  const { log, settings } = context;
  if (settings.trustProxy === true)
    log.warn('RONDA_TRUST_PROXY=true lets a visitor name any address and pass the limits; set the number of proxies');
  const app = express().set('trust proxy', settings.trustProxy).set('etag', false);
  app.use(
    logRequests(log),
    helmet({
      // Astro adds each page's own policy, with the hashes of its scripts and styles.
      contentSecurityPolicy: {
        useDefaults: false,
        directives: {
          defaultSrc: helmet.contentSecurityPolicy.dangerouslyDisableDefaultSrc,
          frameAncestors: ["'none'"],
        },
      },
      xFrameOptions: { action: 'deny' },
      strictTransportSecurity: settings.publicUrl.startsWith('https:') && { includeSubDomains: false },
    }),
  );
  app.use(API_PREFIX, asData, apiRouter(context, parts.routes), failureHandler(log));
  for (const { path, router } of parts.mounts ?? []) app.use(path, asData, router(context), failureHandler(log));
  if (parts.site) app.use(await siteHost(context));
  return app;
}
