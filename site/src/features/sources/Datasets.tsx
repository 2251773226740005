import { Database, Trash2, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { loadSampleData } from '#shared/contract/setup.ts';
import { type Dataset, type listSources, removeDataset } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button, IconButton } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { SourceName, SourceStatus } from '#site/ui/SourceName.tsx';
import { RunSummary } from './RunSummary.tsx';
import { UploadDialog } from './UploadDialog.tsx';

export function Datasets({ datasets, formats }: Omit<OutputOf<typeof listSources>, 'feeds'>): ReactNode {
  const { t, number } = usePage();
  const { run, isPending } = useAction();
  const [isUploading, setUploading] = useState(false);
  const [doomed, setDoomed] = useState<Dataset>();
  const columns: Column<Dataset>[] = [
    { header: t('sources.name'), cell: (dataset) => <SourceName source={{ ...dataset, url: null }} /> },
    { header: t('sources.format'), layout: 'fit', cell: ({ format }) => <code>{format}</code> },
    { header: t('sources.state'), layout: 'fit', cell: ({ status }) => <SourceStatus status={status} /> },
    { header: t('sources.size'), layout: 'fit', cell: ({ size }) => number(size) },
    { header: t('sources.lastRun'), cell: (dataset) => <RunSummary dataset={dataset} /> },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: (dataset) => <IconButton icon={Trash2} label={t('common.remove')} onClick={() => setDoomed(dataset)} />,
    },
  ];
  const actions = (
    <div className="row">
      {!datasets.some((dataset) => dataset.isSample) && (
        <Button isPending={isPending} onClick={() => run(() => call(loadSampleData, {}))}>
          {t('setup.sample')}
        </Button>
      )}
      <Button variant="primary" icon={Upload} onClick={() => setUploading(true)}>
        {t('sources.import')}
      </Button>
    </div>
  );
  return (
    <Section title={t('sources.stored')} text={t('sources.storedText')} action={actions}>
      {datasets.length === 0 ? (
        <EmptyState icon={Database} title={t('overview.noSources')} text={t('sources.emptyText')} />
      ) : (
        <DataTable label={t('sources.stored')} columns={columns} rows={datasets} />
      )}
      {isUploading && <UploadDialog formats={formats} onClose={() => setUploading(false)} />}
      {doomed && (
        <ConfirmDialog
          title={t('common.removeTitle', { name: doomed.name })}
          label={t('common.remove')}
          onClose={() => setDoomed(undefined)}
          onConfirm={() => call(removeDataset, { id: doomed.id }).then(() => showSuccess(t('sources.removing')))}
        >
          {t('sources.removeText')}
        </ConfirmDialog>
      )}
    </Section>
  );
}
