import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { checkFile } from '#shared/contract/check-input.ts';
import type { Upload } from '#shared/contract/endpoint.ts';
import { getSupplierTemplate, importSuppliers } from '#shared/contract/suppliers.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { saveFile } from '#site/lib/save-file.ts';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { usePreview } from '#site/lib/use-preview.ts';
import { Button } from '#site/ui/Button.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { FileField } from '#site/ui/FileField.tsx';
import { FormDialog } from '#site/ui/FormDialog.tsx';
import { RowErrors } from '#site/ui/RowErrors.tsx';

const ROWS_SHOWN = 50;

type Report = OutputOf<typeof importSuppliers>;

function tally({ rows }: Report): Record<string, number> {
  const count = (outcome: string): number => rows.filter((row) => row.outcome === outcome).length;
  return { added: count('added'), updated: count('updated'), unchanged: count('unchanged') };
}

function Preview({ report }: { report: Report }): ReactNode {
  const { t } = usePage();
  const { rows, errors } = report;
  return (
    <>
      <p role="status">{t('supplyChain.import.tally', tally(report))}</p>
      <RowErrors errors={errors} />
      {rows.length > 0 && (
        <DataTable
          label={t('supplyChain.import.preview')}
          rows={rows.slice(0, ROWS_SHOWN).map((row) => ({ ...row, id: row.row }))}
          columns={[
            { header: t('supplyChain.fields.name'), cell: ({ name }) => name },
            { header: t('supplyChain.fields.domains'), cell: ({ domains }) => domains.map(defang).join(', ') },
            { header: t('sources.state'), layout: 'fit', cell: ({ outcome }) => t(`supplyChain.import.${outcome}`) },
          ]}
        />
      )}
      {rows.length > ROWS_SHOWN && (
        <p className="hint">{t('supplyChain.firstOf', { shown: ROWS_SHOWN, total: rows.length })}</p>
      )}
    </>
  );
}

export function ImportDialog({ onSaved, onClose }: { onSaved(): void; onClose(): void }): ReactNode {
  const { t } = usePage();
  const form = useAction();
  const [file, setFile] = useState<File>();
  const preview = usePreview<Report>();
  const accepts = (given?: File): boolean =>
    form.check(importSuppliers.input, {}, checkFile(importSuppliers.upload as Upload, given));

  function choose(given: File | undefined): void {
    setFile(given);
    preview.clear();
    if (accepts(given)) form.run(() => preview.load(call(importSuppliers, { dryRun: true }, { file: given })));
  }

  async function save(): Promise<void> {
    showSuccess(t('supplyChain.import.tally', tally(await call(importSuppliers, {}, { file }))));
    onSaved();
  }

  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('supplyChain.import.title')}
      label={t('sources.startImport')}
      isValid={() => accepts(file)}
      onSubmit={save}
    >
      <p className="muted">{t('supplyChain.import.hint')}</p>
      <div>
        <Button onClick={() => form.run(() => call(getSupplierTemplate, {}).then(saveFile))}>
          {t('team.template')}
        </Button>
      </div>
      <FileField label={t('sources.file')} value={file} onChange={choose} error={form.errors.file} />
      {preview.data && <Preview report={preview.data} />}
    </FormDialog>
  );
}
