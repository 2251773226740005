import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Dataset, removeDataset, updateDataset } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { Button, SubmitButton } from '#site/ui/Button.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Facts } from '#site/ui/Section.tsx';
import { BreachFields, OriginalsField } from './DatasetFields.tsx';
import { RejectedRows } from './RejectedRows.tsx';
import { RunSummary } from './RunSummary.tsx';

interface DatasetProps {
  dataset: Dataset;
  onChange(): void;
}

function DatasetForm({ dataset, onChange }: DatasetProps): ReactNode {
  const { t } = usePage();
  const form = useForm({
    details: dataset.details ?? '',
    dataClasses: dataset.dataClasses?.join(', ') ?? '',
    isPublic: dataset.isPublic,
    allowsOriginals: dataset.allowsOriginals,
  });
  const [isBreach, hasOriginals] = [dataset.editable.includes('breach'), dataset.editable.includes('originals')];
  const { allowsOriginals, ...breach } = form.values;
  const input = { id: dataset.id, ...(isBreach && breach), ...(hasOriginals && { allowsOriginals }) };

  async function save(): Promise<void> {
    await call(updateDataset, input);
    showSuccess(t('common.saved'));
    onChange();
  }

  return (
    <Form onSubmit={() => form.check(updateDataset.input, input) && form.run(save)}>
      {isBreach && <BreachFields form={form} />}
      {hasOriginals && <OriginalsField form={form} />}
      <SubmitButton isPending={form.isPending}>{t('common.save')}</SubmitButton>
    </Form>
  );
}

/** The part of a drawer that is about what is stored. */
export function DatasetDetails({ dataset, onChange }: DatasetProps): ReactNode {
  const { t, date, time, number } = usePage();
  const [isRemoving, setRemoving] = useState(false);
  const { id, name, format, size, status, breachDate, lastRun, lastSuccessAt, editable } = dataset;
  const rejected = lastRun?.counts.rejected ?? 0;
  return (
    <div className="stack">
      <RunSummary dataset={dataset} onChange={onChange} />
      <Facts
        facts={[
          [t('sources.format'), <code key="format">{format}</code>],
          [t('sources.size'), number(size)],
          [t('findings.fields.breachDate'), breachDate && date(breachDate)],
          [t('sources.lastSuccess'), lastSuccessAt ? time(lastSuccessAt) : t('common.never')],
        ]}
      />
      {status !== 'running' && (
        <>
          {editable.length > 0 && <DatasetForm dataset={dataset} onChange={onChange} />}
          {rejected > 0 && <RejectedRows key={lastSuccessAt} id={id} rejected={rejected} />}
          <div>
            <Button icon={Trash2} onClick={() => setRemoving(true)}>
              {t('sources.removeData')}
            </Button>
          </div>
        </>
      )}
      {isRemoving && (
        <ConfirmDialog
          title={t('common.removeTitle', { name })}
          label={t('common.remove')}
          onClose={() => setRemoving(false)}
          onConfirm={() => call(removeDataset, { id }).then(() => showSuccess(t('sources.removing')))}
        >
          {t('sources.removeText')}
        </ConfirmDialog>
      )}
    </div>
  );
}
