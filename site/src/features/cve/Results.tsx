import type { ReactNode } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import type { CveFilter, CveSummary, listCves } from '#shared/contract/cve.ts';
import { usePage } from '#site/lib/island.tsx';
import { percent } from '#site/lib/percent.ts';
import type { Cursors } from '#site/lib/use-paged-resource.ts';
import { Covered } from '#site/ui/Covered.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { Flags, Score } from './badges.tsx';

const PRODUCTS_SHOWN = 3;

interface ResultsProps {
  page: OutputOf<typeof listCves>;
  filter: CveFilter;
  cursors: Cursors;
  onOpen(id: string): void;
}

/** Names what was not found only when nothing else narrowed the answer. */
function whatIsMissing({ query, vendor, product, order, ...narrowing }: CveFilter): string {
  if (Object.values(narrowing).some(Boolean) || (query && (vendor || product))) return 'match';
  if (query) return /^\s*CVE-[\d-]+\s*$/i.test(query) ? 'name' : 'match';
  return product ? 'product' : vendor ? 'vendor' : 'match';
}

export function Results({ page, filter, cursors, onOpen }: ResultsProps): ReactNode {
  const { t, date, locale } = usePage();
  const columns: Column<CveSummary>[] = [
    {
      header: t('cve.fields.id'),
      layout: 'fit',
      cell: ({ id }) => (
        <button type="button" className="link-button" onClick={() => onOpen(id)}>
          {id}
        </button>
      ),
    },
    { header: t('cve.fields.severity'), layout: 'fit', cell: ({ cvss }) => <Score cvss={cvss} /> },
    {
      header: t('cve.fields.description'),
      cell: (cve) => (
        <>
          <span className="cve-excerpt">{cve.title ?? cve.description}</span>
          <span className="inline">
            <Flags cve={cve} />
            <span className="muted">
              {cve.products.slice(0, PRODUCTS_SHOWN).join(', ') + (cve.products.length > PRODUCTS_SHOWN ? ', …' : '')}
            </span>
          </span>
        </>
      ),
    },
    { header: t('cve.fields.epss'), layout: 'fit', cell: ({ epss }) => epss !== null && percent(epss, locale) },
    { header: t('cve.fields.publishedAt'), layout: 'fit', cell: ({ publishedAt }) => publishedAt && date(publishedAt) },
  ];
  return (
    <>
      <Covered
        coverage={page}
        notFound={{ title: t(`cve.notFound.${whatIsMissing(filter)}`), text: t('cve.notFound.text') }}
      >
        <DataTable label={t('cve.title')} columns={columns} rows={page.items} />
        <Pager list={page} cursors={cursors} />
      </Covered>
      {page.credits.length > 0 && (
        <div className="row muted">
          {t('cve.fields.sources')}:
          {page.credits.map((source, index) => (
            <SourceName key={String(index) + source.name} source={source} />
          ))}
        </div>
      )}
    </>
  );
}
