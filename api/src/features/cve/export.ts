import { loadCves, type PresentedCve } from '#core/vulnerabilities/load.ts';
import type { Database } from '#platform/db/database.ts';
import { chunksOf } from '#platform/db/sql.ts';
import { translator } from '#platform/i18n.ts';
import type { Locale } from '#shared/catalog/locales.ts';

export async function cveRows(corpus: Database, ids: number[], locale: Locale): Promise<string[][]> {
  const t = translator(locale);
  const yesOrNo = (flag: boolean): string => t(flag ? 'cve.yes' : 'cve.no');
  const columns: Record<string, (cve: PresentedCve) => string | number | null | undefined> = {
    id: ({ id }) => id,
    severity: ({ severity, isRejected }) =>
      isRejected ? t('cve.rejected') : severity && t(`findings.severity.${severity}`),
    cvss: ({ cvss }) => cvss?.score.toFixed(1),
    cvssVersion: ({ cvss }) => cvss?.version,
    epss: ({ epss }) => epss,
    kev: ({ kev }) => yesOrNo(kev),
    ransomware: ({ ransomware }) => yesOrNo(ransomware),
    products: ({ products }) => products.join(', '),
    weaknesses: ({ weaknesses }) => weaknesses.join(', '),
    publishedAt: ({ publishedAt }) => publishedAt?.toISOString(),
    description: ({ description }) => description,
    sources: ({ sources }) =>
      sources
        .map(({ name, url, isSample }) => (isSample || url ? `${name} (${isSample ? t('common.sample') : url})` : name))
        .join(', '),
  };
  const rows = [Object.keys(columns).map((name) => t(`cve.fields.${name}`))];
  for (const some of chunksOf(ids, 250))
    for (const cve of await loadCves(corpus, some))
      rows.push(Object.values(columns).map((cell) => String(cell(cve) ?? '')));
  return rows;
}
