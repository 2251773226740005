import type { VersionRange } from '#shared/contract/cve.ts';

/** Such as `≥ 2.0 < 2.15`. Empty when the range sets no version. */
export function rangeText(range: VersionRange): string {
  const { version, update, startIncluding, startExcluding, endIncluding, endExcluding, edition = [], text } = range;
  const isSet = (field: string | undefined): boolean => Boolean(field) && field !== '*' && field !== '-';
  const versions = [
    text,
    version,
    startIncluding && `≥ ${startIncluding}`,
    startExcluding && `> ${startExcluding}`,
    endIncluding && `≤ ${endIncluding}`,
    endExcluding && `< ${endExcluding}`,
    update,
  ].filter(isSet);
  const editions = edition.filter(isSet);
  return versions.join(' ') + (versions.length > 0 && editions.length > 0 ? ` (${editions.join(', ')})` : '');
}
