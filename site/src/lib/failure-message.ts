import { statusMessageKey } from '#shared/catalog/errors.ts';
import type { Translate } from '#shared/catalog/locales.ts';
import { moduleOfSegment } from '#shared/catalog/modules.ts';
import { CallError } from '#shared/client/client.ts';

function withModuleTitle(message: string, t: Translate): string {
  return message.replace(/^[a-z-]+/, (segment) => {
    const module = moduleOfSegment(segment);
    return module ? t(`modules.${module.slug}.title`) : segment;
  });
}

function callFailureMessage({ status, data }: CallError, t: Translate): string {
  if (status === 400 && data?.code === 0) return t('errors.account_disabled');
  const firstFieldMessage = Object.values(data?.errors ?? {})[0]?.[0];
  if (firstFieldMessage) return firstFieldMessage;
  return data?.message ? withModuleTitle(data.message, t) : t(statusMessageKey(status));
}

/** The words for any failure: a call's by the order above, and anything else by what it says of itself. */
export function failureMessage(error: unknown, t: Translate): string {
  if (error instanceof CallError) return callFailureMessage(error, t);
  const {
    statusMessage,
    message,
    status = '',
  } = Object(error) as { statusMessage?: string; message?: string; status?: number };
  const rawValue = typeof error === 'object' ? '' : String(error ?? '');
  return statusMessage || message || rawValue || t('errors.generic', { status });
}
