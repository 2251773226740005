import { fileURLToPath } from 'node:url';
import compression from 'compression';
import express, { type ErrorRequestHandler, type Request, type RequestHandler, type Response, Router } from 'express';
import { describeSession } from '#core/access/member.ts';
import type { Context } from '#platform/context.ts';
import { isSwitchedOn } from '#platform/db/installation.ts';
import { DAY } from '#platform/time.ts';
import { isLocale } from '#shared/catalog/locales.ts';
import type { PageContext } from '#shared/contract/page-context.ts';
import { issueCsrfToken } from './csrf.ts';
import { toRefusal } from './failures.ts';
import { prerenderedFiles } from './prerendered.ts';
import { memberOf, sessionMiddleware } from './session.ts';

const BUILT_SITE = new URL('../../../site/dist/', import.meta.url);
const LOCALE_COOKIE = 'ronda_locale';
/** For files whose address changes with what they hold. */
const UNCHANGING = { immutable: true, maxAge: '1y' };

type RenderPage = (request: Request, response: Response, next: undefined, locals: PageContext) => Promise<void>;

/** A prefix in the address is a choice of language, which the home page then follows. */
const rememberLocale: RequestHandler = (request, response, next) => {
  const prefix = request.path.split('/')[1];
  if (isLocale(prefix)) response.cookie(LOCALE_COOKIE, prefix, { maxAge: 365 * DAY, sameSite: 'lax', httpOnly: true });
  const prefersEnglish = request.headers.cookie?.split(/;\s*/).includes(`${LOCALE_COOKIE}=en`);
  if (request.path === '/' && prefersEnglish) return response.redirect('/en');
  return next();
};

/** Not a page that is rendered for one reader: its compressed size could give away its secrets. */
const compressFiles = compression({
  filter: (request, response) => response.get('Cache-Control') !== 'no-store' && compression.filter(request, response),
});

/** Serves the built site: its files as they are, and its other pages through Astro's handler. */
export async function siteHost(context: Context): Promise<Router> {
  const { handler: renderPage }: { handler: RenderPage } = await import(new URL('server/entry.mjs', BUILT_SITE).href);
  const files = fileURLToPath(new URL('client', BUILT_SITE));

  const page: RequestHandler = async (request, response) => {
    const member = await memberOf(context, request);
    const session = member && !member.isDisabled ? describeSession(member) : null;
    await renderPage(request, response, undefined, {
      session,
      csrfToken: () => issueCsrfToken(request),
      isInMaintenance: await isSwitchedOn(context.db, 'maintenance'),
      allowsSignUp: await isSwitchedOn(context.db, 'signUp'),
      botCheckOrigin: context.settings.turnstile?.origin,
    });
  };
  const errorPage: ErrorRequestHandler = async (error, request, response, _next) => {
    const { status } = toRefusal(error);
    if (status >= 500) context.log.error({ error, path: request.path }, 'page failed');
    // Astro answers a path that cannot be decoded with an empty page.
    if (status === 400) request.url = request.path.replaceAll('%', '%25');
    await renderPage(request, response, undefined, { session: null, csrfToken: async () => '', failureStatus: status });
  };

  return Router()
    .use(compressFiles)
    .use('/_astro', express.static(`${files}/_astro`, UNCHANGING))
    .use('/messages', express.static(`${files}/messages`, UNCHANGING))
    .use(rememberLocale)
    .get('/{*path}', await prerenderedFiles(context, files))
    .use(express.static(files, { index: false, redirect: false }))
    .get('/{*path}', sessionMiddleware(context), page)
    .use(errorPage);
}
