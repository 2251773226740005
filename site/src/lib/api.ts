import { type Call, CallError, createClient } from '#shared/client/client.ts';
import { getCsrfToken } from '#shared/contract/auth.ts';
import { getQuota } from '#shared/contract/search.ts';
import { $authStatus, $quota } from './stores.ts';

const csrfTag = (): HTMLMetaElement | null => document.querySelector('meta[name="csrf-token"]');

const send = createClient({
  origin: '',
  headers: () => ({ 'accept-language': document.documentElement.lang, 'x-csrf-token': csrfTag()?.content ?? '' }),
});

const sendWithFreshToken: Call = async (endpoint, input, options) => {
  try {
    return await send(endpoint, input, options);
  } catch (error) {
    // A page left open, or a sign-in in another tab, outlives its token.
    if (!(error instanceof CallError && error.data?.code === 'csrf_failed')) throw error;
    csrfTag()?.setAttribute('content', (await send(getCsrfToken, {})).csrfToken);
    return send(endpoint, input, options);
  }
};

export function refreshQuota(): void {
  send(getQuota, {}).then($quota.set, () => $quota.set(undefined));
}

/** Calls the API. Whatever goes wrong, a lost connection included, is thrown as a `CallError`. */
export const call: Call = async (endpoint, input, options) => {
  try {
    return await sendWithFreshToken(endpoint, input, options);
  } catch (error) {
    if (!(error instanceof CallError)) throw new CallError(0, undefined);
    if (error.data?.code === 'unauthenticated') $authStatus.set('unauthenticated');
    throw error;
  } finally {
    if (endpoint.cost) refreshQuota();
  }
};
