import type { Translate } from '#shared/catalog/locales.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';

/** Sample data says that it is, also in a file that has left Ronda. */
export const labelIfSample = (text: string, { isSample }: { isSample: boolean }, t: Translate): string =>
  isSample ? `${text} (${t('common.sample')})` : text;

export const sourceNames = (sources: SourceCredit[], t: Translate): string =>
  sources.map((source) => labelIfSample(source.name, source, t)).join(', ');
