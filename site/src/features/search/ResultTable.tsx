import { PanelRightOpen, Star } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResultColumn, SearchModule } from '#shared/catalog/modules.ts';
import type { SearchResult } from '#shared/contract/search-results.ts';
import { usePage } from '#site/lib/island.tsx';
import { IconButton } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { cells } from './cells.tsx';
import { type Placed, useWorkbench } from './workbench.ts';

export interface ResultsProps {
  module: SearchModule;
  rows: SearchResult[];
  highlights: string[];
}

export function ImportantButton(placed: Placed): ReactNode {
  const { t, can } = usePage();
  const { isImportant, toggleImportant } = useWorkbench();
  const isOn = isImportant(placed);
  const mayChange = can('findings.update');
  return (
    (mayChange || isOn) && (
      <IconButton
        icon={Star}
        label={t('search.important')}
        aria-pressed={isOn}
        disabled={!mayChange}
        onClick={() => toggleImportant(placed)}
      />
    )
  );
}

export function ResultTable({
  module,
  rows,
  highlights,
  columns = module.columns,
  canOpen = true,
}: ResultsProps & { columns?: ResultColumn[]; canOpen?: boolean }): ReactNode {
  const { t } = usePage();
  const { open } = useWorkbench();
  const named = columns.map((name): Column<SearchResult> => {
    const Cell = cells[name];
    return {
      header: t(`search.columns.${name}`),
      layout: name === 'date' || name === 'role' ? 'fit' : undefined,
      cell: (item) => <Cell {...{ module, item, highlights }} />,
    };
  });
  const actions: Column<SearchResult> = {
    header: t('common.actions'),
    layout: 'actions',
    cell: (item) => (
      <span className="inline">
        <ImportantButton {...{ module, item }} />
        {canOpen && (
          <IconButton
            icon={PanelRightOpen}
            label={t('search.open')}
            onClick={() => open({ module, item }, highlights)}
          />
        )}
      </span>
    ),
  };
  return <DataTable label={t('search.results')} columns={[...named, actions]} rows={rows} />;
}
