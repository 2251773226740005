import type { ErrorRequestHandler, Request, RequestHandler, Response } from 'express';
import { Refusal } from '#core/refusal.ts';
import { describeRefusal, localeOf, toRefusal } from '#http/failures.ts';
import type { Logger } from '#platform/log.ts';

export const keyIn = (request: Request): string | undefined => request.get('hibp-api-key')?.trim();

export function answer(handle: (request: Request, response: Response) => Promise<unknown>): RequestHandler {
  return async (request, response) => void response.json(await handle(request, response));
}

/** HIBP's `{statusCode, message}`, with Ronda's `code`, which tells one 403 or 503 from another. */
export function hibpFailures(log: Logger): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const refusal = toRefusal(error);
    if (refusal.status >= 500 && !(error instanceof Refusal))
      log.error({ error, path: request.baseUrl + request.path }, 'request failed');
    const seconds = refusal.details.retryAfterSeconds;
    if (refusal.status === 429) {
      // In HIBP's words, which some clients read the wait from.
      const message = `Rate limit is exceeded. Try again in ${seconds} seconds.`;
      return void response.status(429).set('Retry-After', String(seconds)).json({ statusCode: 429, message });
    }
    const { message, code } = describeRefusal(refusal, localeOf(request));
    // To these clients 400 means a badly written account, never a disabled one.
    const failure = code === 0 ? { statusCode: 403, code: 'account_disabled' } : { statusCode: refusal.status, code };
    response.status(failure.statusCode).json({ ...failure, message });
  };
}
