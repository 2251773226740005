import { isWhollyRestricted, type Lookalike } from '#core/brand/lookalikes.ts';
import { OUTSIDE } from '#core/intel/restricted.ts';
import { labelIfSample } from '#core/sample-label.ts';
import { translator } from '#platform/i18n.ts';
import { reasonsOf } from '#shared/catalog/finding-words.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import { present } from './present.ts';

const COLUMNS = [
  'subject',
  'brand',
  'resemblance',
  'score',
  'dnsState',
  'hasMail',
  'servesSite',
  'isListed',
  'takedownStatus',
  'reasons',
  'createdAt',
] as const;

/** What only a source that forbids passing it on has told is left out. */
export function lookalikeRows(found: Lookalike[], locale: Locale): string[][] {
  const t = translator(locale);
  const answer = (fact: boolean | null): string => t(`brand.answers.${fact ?? 'unknown'}`);
  const rows = found
    .filter((row) => !isWhollyRestricted(row))
    .map((row) => present(row, OUTSIDE))
    .sort((a, b) => b.score - a.score)
    .map((lookalike) => {
      const cells: Record<(typeof COLUMNS)[number], string> = {
        subject: lookalike.subject,
        brand: labelIfSample(lookalike.brand, lookalike, t),
        resemblance: t(`brand.resemblances.${lookalike.resemblance}`),
        score: String(lookalike.score),
        dnsState: t(`brand.dnsStates.${lookalike.dnsState}`),
        hasMail: answer(lookalike.hasMail),
        servesSite: answer(lookalike.servesSite),
        isListed: answer(lookalike.isListed),
        takedownStatus: lookalike.takedownStatus ? t(`brand.takedown.statuses.${lookalike.takedownStatus}`) : '',
        reasons: reasonsOf(lookalike, t).join(' '),
        createdAt: lookalike.createdAt.toISOString(),
      };
      return COLUMNS.map((column) => cells[column]);
    });
  return [COLUMNS.map((column) => t(`brand.fields.${column}`)), ...rows];
}
