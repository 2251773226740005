import type { ReactNode } from 'react';
import type { SearchAnswer } from '#shared/contract/search.ts';
import { usePage } from '#site/lib/island.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { Part } from '#site/ui/Section.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';

export function OutsideScope({ counts }: { counts: SearchAnswer['outsideScope'] }): ReactNode {
  const { t, date, number } = usePage();
  return (
    counts.length > 0 && (
      <Part title={t('search.outside')}>
        <p className="muted">{t('search.outsideText')}</p>
        <DataTable
          label={t('search.outside')}
          rows={counts.map((row, id) => ({ ...row, id }))}
          columns={[
            { header: t('search.columns.source'), cell: (row) => <SourceName source={row.source} /> },
            { header: t('search.columns.date'), layout: 'fit', cell: (row) => date(row.date) },
            { header: t('search.count'), layout: 'fit', cell: (row) => number(row.count) },
          ]}
        />
      </Part>
    )
  );
}
