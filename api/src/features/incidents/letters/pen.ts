import { translator } from '#platform/i18n.ts';
import type { AccountPart, Need } from '#shared/catalog/incidents.ts';
import { dateLocaleOf, type Locale, locales, type MessageValues, type Translate } from '#shared/catalog/locales.ts';
import type { Dossier } from '../dossier.ts';

export const otherThan = (locale: Locale): Locale => locales.find((each) => each !== locale) ?? locale;

/** A day as a letter gives it, with the month in full. */
export const longDay = (day: string, locale: Locale): string =>
  new Date(day).toLocaleDateString(dateLocaleOf(locale), { dateStyle: 'long', timeZone: 'UTC' });

/** Writes one section of a notice in one language, and notes when it had to borrow from the other. */
export class Pen {
  hasBorrowed = false;
  readonly t: Translate;
  readonly locale: Locale;
  readonly #dossier: Dossier;

  constructor(dossier: Dossier, locale: Locale) {
    this.t = translator(locale);
    this.locale = locale;
    this.#dossier = dossier;
  }

  say(key: string, values?: MessageValues): string {
    return this.t(`letters.${key}`, values);
  }

  /** Stands in the text for a fact that is missing. While a section holds it, edited or not, the fact counts as missing. */
  blank(need: Need): string {
    return this.say('blank', { need: this.t(`incidents.needs.${need}`) });
  }

  inLanguage(textIn: (locale: Locale) => string | null | undefined): string {
    const [own, other] = [textIn(this.locale), textIn(otherThan(this.locale))];
    if (!own && other) this.hasBorrowed = true;
    return own || other || '';
  }

  account(part: AccountPart): string {
    return this.inLanguage((locale) => this.#dossier.findText(part, locale)?.text) || this.blank(part);
  }

  time(time: Date): string {
    const { timeZone } = this.#dossier.organisation;
    const options = { day: 'numeric', month: 'long', year: 'numeric', hour: '2-digit', minute: '2-digit' } as const;
    return time.toLocaleString(dateLocaleOf(this.locale), {
      ...options,
      timeZone,
      timeZoneName: 'short',
    });
  }
}
