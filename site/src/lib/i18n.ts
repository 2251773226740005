import i18next from 'i18next';
import { type Locale, locales, type Translate } from '#shared/catalog/locales.ts';
import { bundledMessages } from './messages.ts';

/** Bound to one language: a global language would be shared by every page that the server is rendering. */
export function translator(locale: Locale): Translate {
  // Under Astro, astro-i18next has done this.
  if (!i18next.isInitialized) {
    i18next.use(bundledMessages).init({
      lng: locale,
      preload: locales,
      fallbackLng: false,
      initImmediate: false,
      nsSeparator: false,
      interpolation: { escapeValue: false },
    });
  }
  const fixed = i18next.getFixedT(locale);
  return (key, values = {}) => fixed(key, values);
}
