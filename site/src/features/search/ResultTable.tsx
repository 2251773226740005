import type { ReactNode } from 'react';
import type { Translate } from '#shared/catalog/locales.ts';
import type { ResultColumn, SearchModule } from '#shared/catalog/modules.ts';
import type { SearchResult } from '#shared/contract/search.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge } from '#site/ui/Badge.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { PasswordCell } from './PasswordCell.tsx';

interface CellTools {
  t: Translate;
  date(value: string): string;
  segment: string;
}

const cells: Record<ResultColumn, (row: SearchResult, tools: CellTools) => ReactNode> = {
  login: (row) => 'login' in row && <Indicator value={row.login} />,
  password: (row, { segment }) => 'login' in row && <PasswordCell segment={segment} credential={row} />,
  site: (row) => 'url' in row && row.url && <Indicator value={row.url} isAddress />,
  victim: (row, { t }) =>
    'victim' in row && (
      <>
        <span className="inline">
          <strong>{defang(row.victim)}</strong>
          {row.isMasked && <Badge>{t('search.masked')}</Badge>}
        </span>
        {row.description && (
          <details className="hint">
            <summary>{t('search.groupsWords')}</summary>
            <blockquote className="quoted">{defang(row.description)}</blockquote>
          </details>
        )}
      </>
    ),
  group: (row) => 'group' in row && row.group,
  website: (row) =>
    'domains' in row && row.domains.map((domain) => <Indicator key={domain} value={domain} isAddress />),
  source: (row) => <SourceName source={row.source} />,
  date: (row, { date }) => date(row.date),
};

export function ResultTable({ module, rows }: { module: SearchModule; rows: SearchResult[] }): ReactNode {
  const { t, date } = usePage();
  const columns = module.columns.map(
    (name): Column<SearchResult> => ({
      header: t(`search.columns.${name}`),
      layout: name === 'date' ? 'fit' : undefined,
      cell: (row) => cells[name](row, { t, date, segment: module.segments[0] }),
    }),
  );
  return <DataTable label={t('search.results')} columns={columns} rows={rows} />;
}
