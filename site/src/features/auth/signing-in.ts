import { type Locale, localePath } from '#shared/catalog/locales.ts';
import { CallError } from '#shared/client/client.ts';
import { getSession } from '#shared/contract/auth.ts';
import { call } from '#site/lib/api.ts';
import { enterDashboard } from '#site/lib/enter-dashboard.ts';

/** Only a page of the dashboard, so that a link to the sign-in cannot send someone elsewhere afterwards. */
const safeDestination = (next = ''): string => (/^\/dashboard(\/[\w-]+)*(\?.*)?$/.test(next) ? next : '/dashboard');

export const hasCode = (error: unknown, code: string): boolean =>
  error instanceof CallError && error.data?.code === code;

/** An address with no prefix chose no language, so the account's own applies. */
export const chosenLocale = (locale: Locale): Locale | undefined =>
  location.pathname.startsWith(`/${locale}/`) ? locale : undefined;

export async function goOnTo(next: string | undefined, locale: Locale): Promise<void> {
  const language = chosenLocale(locale) ?? (await call(getSession, {})).user.locale;
  enterDashboard(localePath(language, safeDestination(next)));
}
