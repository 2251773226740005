import { History as HistoryIcon, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import { searchTypeKey } from '#shared/catalog/modules.ts';
import { clearHistory, listHistory, type PastSearch } from '#shared/contract/search.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Button, IconButton } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';

export function History({
  segment,
  onRepeat,
}: {
  segment: string;
  onRepeat(asked: { type: string; query: string }): void;
}): ReactNode {
  const { t, time, number } = usePage();
  const list = usePagedResource(listHistory, { segment });
  const [isClearing, setClearing] = useState(false);
  const times = (['searchedAt', 'detectedAt', 'lastDetectedAt'] as const).map(
    (name): Column<PastSearch> => ({
      header: t(`search.history.${name}`),
      layout: 'fit',
      cell: (row) => row[name] && time(row[name]),
    }),
  );
  const columns: Column<PastSearch>[] = [
    { header: t('search.query'), cell: ({ query }) => <code>{defang(query ?? PASSWORD_MASK)}</code> },
    { header: t('search.type'), cell: ({ type }) => t(`${searchTypeKey(type)}.title`) },
    { header: t('search.results'), layout: 'fit', cell: ({ total }) => number(total) },
    ...times,
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: ({ type, query }) =>
        query && (
          <IconButton icon={RotateCw} label={t('search.history.repeat')} onClick={() => onRepeat({ type, query })} />
        ),
    },
  ];
  return (
    <>
      <div className="row row-between">
        <p className="muted">{t('search.history.text')}</p>
        {Boolean(list.data?.total) && (
          <Button variant="quiet" onClick={() => setClearing(true)}>
            {t('search.history.clear')}
          </Button>
        )}
      </div>
      <PagedTable
        label={t('search.history.label')}
        {...{ columns, list }}
        empty={<EmptyState icon={HistoryIcon} title={t('search.history.empty')} />}
      />
      {isClearing && (
        <ConfirmDialog
          title={t('search.history.clear')}
          label={t('common.remove')}
          onClose={() => setClearing(false)}
          onConfirm={() => call(clearHistory, { segment }).then(list.reload)}
        >
          {t('search.history.clearText')}
        </ConfirmDialog>
      )}
    </>
  );
}
