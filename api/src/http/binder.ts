import { rm } from 'node:fs/promises';
import { type Request, type RequestHandler, type Response, Router } from 'express';
import { ZodEnum } from 'zod';
import { runPaidAction } from '#core/quota/paid-action.ts';
import type { Context } from '#platform/context.ts';
import { type Endpoint, hasBody } from '#shared/contract/endpoint.ts';
import { fileDownload } from '#shared/contract/fields.ts';
import { admit } from './admit.ts';
import { requireCsrfToken } from './csrf.ts';
import { localeOf } from './failures.ts';
import type { Route } from './route.ts';
import { receiveUpload } from './upload.ts';
import { validate } from './validate.ts';

async function answer(
  context: Context,
  { endpoint, handle }: Route,
  request: Request,
  response: Response,
): Promise<void> {
  const member = await admit(context, request, endpoint);
  await requireCsrfToken(request, response);
  if (endpoint.upload) await receiveUpload(request, response, context.settings.dataDir, endpoint.upload);
  const query = hasBody(endpoint) && !endpoint.upload ? {} : request.query;
  const input = validate(endpoint.input, { ...query, ...(hasBody(endpoint) && request.body), ...request.params });
  const work = async (waiveCharge = (): void => {}): Promise<unknown> =>
    endpoint.output.parse(await handle({ context, input, member, locale: localeOf(request), request, waiveCharge }));

  const output = await (endpoint.cost && member
    ? runPaidAction(
        context,
        member,
        {
          action: typeof endpoint.cost === 'function' ? endpoint.cost(input) : endpoint.cost,
          request: input,
          idempotencyKey: request.get('idempotency-key'),
        },
        work,
      )
    : work());

  if (endpoint.output === fileDownload) {
    const { name, contentType, content } = fileDownload.parse(output);
    response.attachment(name).type(contentType).send(content);
  } else {
    response.json(output);
  }
}

/** Fixed paths come before those with parameters, so that `/{segment}/search` takes no other route's request. */
const bySpecificity = (a: Route, b: Route): number => (a.endpoint.path < b.endpoint.path ? -1 : 1);

/** A path that opens with a choice of segments is a route only for those. */
function isServedAt({ path, input }: Endpoint, { params }: Request): boolean {
  const name = /^\/\{(\w+)\}/.exec(path)?.[1] ?? '';
  const choices = input.shape[name];
  return !(choices instanceof ZodEnum) || choices.safeParse(params[name]).success;
}

function routerOf(context: Context, routes: Route[]): Router {
  const router = Router();
  for (const route of routes.toSorted(bySpecificity)) {
    const method = route.endpoint.method.toLowerCase() as Lowercase<Endpoint['method']>;
    router[method](route.endpoint.path.replace(/\{(\w+)\}/g, ':$1'), async (request, response, next) => {
      if (!isServedAt(route.endpoint, request)) return next();
      try {
        await answer(context, route, request, response);
      } catch (error) {
        if (request.file) await rm(request.file.path, { force: true });
        throw error;
      }
    });
  }
  return router;
}

/** Express matches a path in any case. */
const firstSegmentOf = (path: string): string => path.split('/', 2)[1]?.toLowerCase() ?? '';

/** A router tries its routes one by one, so each first segment has its own, with only those that could match. */
export function bindRoutes(context: Context, routes: Route[]): RequestHandler {
  const open = routes.filter(({ endpoint }) => endpoint.path.startsWith('/{'));
  const fixed = routes.filter((route) => !open.includes(route));
  const routers = new Map<string, Router>();
  for (const [segment, own] of Map.groupBy(fixed, ({ endpoint }) => firstSegmentOf(endpoint.path)))
    routers.set(segment, routerOf(context, [...own, ...open]));
  const forTheRest = routerOf(context, open);
  return (request, response, next) =>
    (routers.get(firstSegmentOf(request.path)) ?? forTheRest)(request, response, next);
}
