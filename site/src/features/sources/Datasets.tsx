import { Database, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { loadSampleData } from '#shared/contract/setup.ts';
import type { Dataset, listSources } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { Dialog } from '#site/ui/Dialog.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { DatasetDetails } from './DatasetDetails.tsx';
import { RunStatus } from './RunSummary.tsx';
import { UploadDialog } from './UploadDialog.tsx';

interface DatasetsProps extends Omit<OutputOf<typeof listSources>, 'feeds'> {
  onChange(): void;
}

export function Datasets({ datasets, formats, onChange }: DatasetsProps): ReactNode {
  const { t, number } = usePage();
  const { run, isPending } = useAction();
  const [isUploading, setUploading] = useState(false);
  const [openId, setOpenId] = useState<number>();
  const opened = datasets.find(({ id }) => id === openId);
  const columns: Column<Dataset>[] = [
    {
      header: t('sources.name'),
      cell: (dataset) => (
        <button type="button" className="link-button" onClick={() => setOpenId(dataset.id)}>
          <SourceName source={{ ...dataset, url: null }} />
        </button>
      ),
    },
    { header: t('sources.format'), layout: 'fit', cell: ({ format }) => <code>{format}</code> },
    { header: t('sources.state'), layout: 'fit', cell: (dataset) => <RunStatus dataset={dataset} /> },
    { header: t('sources.size'), layout: 'fit', cell: ({ size }) => number(size) },
    {
      header: t('sources.lastRun'),
      cell: ({ lastRun }) => lastRun && <span className="hint">{t('sources.counts', lastRun.counts)}</span>,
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
        <EmptyState icon={Database} title={t('sources.noImports')} text={t('sources.emptyText')} />
      ) : (
        <DataTable label={t('sources.stored')} columns={columns} rows={datasets} />
      )}
      {isUploading && <UploadDialog formats={formats} onClose={() => setUploading(false)} />}
      {opened && (
        <Dialog variant="drawer" title={opened.name} onClose={() => setOpenId(undefined)}>
          <DatasetDetails dataset={opened} onChange={onChange} />
        </Dialog>
      )}
    </Section>
  );
}
