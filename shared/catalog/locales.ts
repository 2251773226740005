export const locales = ['id', 'en'] as const;
export type Locale = (typeof locales)[number];

export const DEFAULT_LOCALE: Locale = 'id';
export const DEFAULT_TIME_ZONE = 'Asia/Jakarta';

export type MessageValues = Record<string, string | number | undefined>;
export interface Message {
  key: string;
  values?: MessageValues;
}
export type Translate = (key: string, values?: MessageValues) => string;

export function isLocale(value: unknown): value is Locale {
  return locales.includes(value as Locale);
}

/** Indonesian has no prefix. */
export function localePath(locale: Locale, path: string): string {
  return locale === DEFAULT_LOCALE ? path : `/${locale}${path === '/' ? '' : path}`;
}

export function formatDate(date: Date | string, locale: Locale, timeZone: string, withTime = false): string {
  const time = withTime ? ({ hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const) : {};
  const options = { day: 'numeric', month: 'short', year: 'numeric', timeZone, ...time } as const;
  return new Date(date).toLocaleString(dateLocaleOf(locale), options);
}

/** Reasons and facts are stored as text, a day among them as 2026-02-01. Any other text is left as it is. */
export function formatIfDay(text: string, locale: Locale): string {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) ? formatDate(text, locale, 'UTC') : text;
}

/** English dates put the day first, as Indonesian ones do. */
export function dateLocaleOf(locale: Locale): string {
  return locale === 'en' ? 'en-GB' : locale;
}
