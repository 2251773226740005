import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportRejectedRows, listRejectedRows } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { saveFile } from '#site/lib/save-file.ts';
import { useAction } from '#site/lib/use-action.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';

/** `rejected` is how many there were, which can be more than were kept. */
export function RejectedRows({ id, rejected }: { id: number; rejected: number }): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  const list = usePagedResource(listRejectedRows, { id, limit: 10 });
  const shown = list.data?.total ?? rejected;
  return (
    <div className="stack stack-tight">
      <div className="row row-between">
        <h3>{t('sources.rejectedRows', { shown, total: rejected })}</h3>
        <Button
          variant="quiet"
          icon={Download}
          isPending={isPending}
          onClick={() => run(() => call(exportRejectedRows, { id }).then(saveFile))}
        >
          {t('sources.downloadCsv')}
        </Button>
      </div>
      <PagedTable
        label={t('sources.rejectedRows', { shown, total: rejected })}
        columns={[
          { header: t('sources.file'), cell: ({ file }) => file },
          { header: t('sources.position'), layout: 'fit', cell: ({ position }) => position || '–' },
          { header: t('sources.cause'), cell: ({ cause }) => cause },
        ]}
        list={list}
        empty={null}
      />
    </div>
  );
}
