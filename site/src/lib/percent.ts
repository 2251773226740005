/** A chance, with more digits where it is nearly none or nearly certain. */
export const percent = (fraction: number, locale: string): string =>
  fraction.toLocaleString(locale, {
    style: 'percent',
    maximumFractionDigits: fraction < 0.01 || fraction > 0.999 ? 3 : 1,
  });
