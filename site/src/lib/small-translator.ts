import type { Locale, Translate } from '#shared/catalog/locales.ts';

const BLANK = /\$t\(([^)]+)\)|\{\{(\w+)(, number)?\}\}/g;

/**
 * The part of i18next that islands use: plurals, `{{name}}`, `{{name, number}}`, `$t(key)` and `defaultValue`.
 * The whole is 14 kB.
 */
export function smallTranslator(locale: Locale, messages: Record<string, string>): Translate {
  const plurals = new Intl.PluralRules(locale);
  const numbers = new Intl.NumberFormat(locale);
  const t: Translate = (key, values = {}) => {
    const fill = (text: string): string =>
      text.replace(BLANK, (blank, innerKey, name, isNumber) => {
        if (innerKey) return t(fill(innerKey), values);
        if (!(name in values)) return blank;
        return isNumber ? numbers.format(Number(values[name])) : String(values[name] ?? '');
      });
    const plural = typeof values.count === 'number' ? messages[`${key}_${plurals.select(values.count)}`] : undefined;
    return fill(plural ?? messages[key] ?? String(values.defaultValue ?? key));
  };
  return t;
}
