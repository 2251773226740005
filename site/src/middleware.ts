import { defineMiddleware } from 'astro:middleware';
import type { APIContext, MiddlewareNext } from 'astro';
import { DEFAULT_LOCALE, isLocale, localePath } from '#shared/catalog/locales.ts';
import { admitBotCheck } from '#shared/catalog/page-blanks.ts';
import { isAllowed } from '#shared/catalog/permissions.ts';
import { aliases, destinationOf } from './features/shell/navigation.ts';
import { tabGroups } from './layouts/tab-groups.ts';

const FOR_VISITORS = ['/login', '/verify-forgot-totp', '/sign-up'];
/** What the operator needs to get in. */
const OPEN_IN_MAINTENANCE = ['/login', '/reset-password'];
/** These post nothing, so their readers get no session. */
const WITHOUT_FORMS = ['/404', '/publication/search'];

async function errorScreen({ locals }: APIContext, next: MiddlewareNext, status: number): Promise<Response> {
  locals.failureStatus = status;
  const { body, headers } = await next('/404');
  return new Response(body, { status, headers });
}

async function respond(context: APIContext, next: MiddlewareNext): Promise<Response> {
  const { locals, url, params, redirect } = context;
  const { locale, path, session, failureStatus } = locals;
  if (failureStatus) return errorScreen(context, next, failureStatus);

  const alias = aliases.get(path);
  if (alias) return redirect(localePath(locale, alias) + url.search);
  // The `[...lang]` folder matches any prefix, not only a language.
  if (params.lang && !isLocale(params.lang)) return errorScreen(context, next, 404);
  if (path === '/sign-up' && !locals.allowsSignUp) return errorScreen(context, next, 404);
  if (locals.isInMaintenance && !session?.user.isOperator && !OPEN_IN_MAINTENANCE.includes(path))
    return errorScreen(context, next, 503);
  if (FOR_VISITORS.includes(path) && session) return redirect(localePath(locale, '/dashboard'));

  const tab = tabGroups.flat().find((each) => each.path === path);
  const access = tab?.access ?? destinationOf(path)?.access ?? 'public';
  if (access !== 'public' && !session) {
    return redirect(`${localePath(locale, '/login')}?${new URLSearchParams({ next: path + url.search })}`);
  }
  if (session?.user.mustSetUpTwoFactor && !['public', 'account'].includes(access))
    return redirect(localePath(locale, '/dashboard/settings'));
  if (session && !isAllowed(session.user, access)) return errorScreen(context, next, 403);
  if (!params.missing && !WITHOUT_FORMS.includes(path)) locals.csrf = await locals.csrfToken?.();
  return next();
}

export const onRequest = defineMiddleware(async (context, next) => {
  const [, prefix, ...rest] = context.url.pathname.replace(/\/+$/, '').split('/');
  context.locals.locale = isLocale(prefix) ? prefix : DEFAULT_LOCALE;
  context.locals.path = `/${(isLocale(prefix) ? rest : [prefix, ...rest]).join('/')}`;
  if (context.isPrerendered) return next();

  const response = await respond(context, next);
  const { botCheckOrigin, path } = context.locals;
  if (botCheckOrigin && !destinationOf(path)) {
    const policy = response.headers.get('Content-Security-Policy') ?? '';
    response.headers.set('Content-Security-Policy', admitBotCheck(policy, botCheckOrigin));
  }
  // Astro's policy replaces the server's, which is the one that forbids framing.
  response.headers.append('Content-Security-Policy', "frame-ancestors 'none'");
  response.headers.set('Cache-Control', 'no-store');
  return response;
});
