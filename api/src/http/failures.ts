import type { ErrorRequestHandler, Request } from 'express';
import { ConnectionError } from 'sequelize';
import { Refusal, refuse } from '#core/refusal.ts';
import { outageOf } from '#platform/db/outage.ts';
import { translator } from '#platform/i18n.ts';
import type { Logger } from '#platform/log.ts';
import { statusMessageKey } from '#shared/catalog/errors.ts';
import type { Locale, Message } from '#shared/catalog/locales.ts';
import type { Failure } from '#shared/contract/fields.ts';

/** The site always names its language. A program that names none gets English. */
export function localeOf(request: Request): Locale {
  return request.acceptsLanguages('en', 'id') === 'id' ? 'id' : 'en';
}

export function describeRefusal({ status, code, details }: Refusal, locale: Locale): Failure {
  const t = translator(locale);
  const say = ({ key, values }: Message): string => t(key, values);
  const fields =
    details.fields && Object.entries(details.fields).map(([field, messages]) => [field, messages.map(say)]);
  return {
    message: say(details.message ?? { key: statusMessageKey(status) }),
    code,
    errors: fields && Object.fromEntries(fields),
  };
}

export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const outage = outageOf(error);
  if (outage === 'disk') return refuse(507, 'disk_full');
  if (outage || error instanceof ConnectionError) return refuse(503, 'maintenance');
  // Express marks a body or a path that it could not read with a 4xx status.
  const { status = 500 } = Object(error) as { status?: number };
  if (status === 413) return refuse(413, 'too_large');
  return status >= 400 && status < 500 ? new Refusal(400, 'bad_request') : new Refusal(500, 'internal_error');
}

export function failureHandler(log: Logger): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const refusal = toRefusal(error);
    if (refusal.status >= 500) log.error({ error, method: request.method, path: request.path }, 'request failed');
    if (response.headersSent) return void response.destroy();
    if (refusal.details.retryAfterSeconds) response.set('Retry-After', String(refusal.details.retryAfterSeconds));
    response.status(refusal.status).json(describeRefusal(refusal, localeOf(request)));
  };
}
