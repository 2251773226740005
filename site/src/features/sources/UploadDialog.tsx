import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { checkFile } from '#shared/contract/check-input.ts';
import type { Upload } from '#shared/contract/endpoint.ts';
import { type listSources, uploadImport } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Dialog, DialogActions } from '#site/ui/Dialog.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { FileField } from '#site/ui/FileField.tsx';
import { Form } from '#site/ui/Form.tsx';

export function UploadDialog({
  formats,
  onClose,
}: Pick<OutputOf<typeof listSources>, 'formats'> & { onClose(): void }): ReactNode {
  const { t } = usePage();
  const { check, run, errors, isPending } = useAction();
  const [file, setFile] = useState<File>();
  const [format, setFormat] = useState(formats[0]?.id ?? '');
  const [source, setSource] = useState('');
  const [breachDate, setBreachDate] = useState('');
  const holdsCredentials = formats.some((each) => each.id === format && each.holdsCredentials);
  const input = {
    format,
    source: source.trim() || undefined,
    breachDate: (holdsCredentials && breachDate) || undefined,
  };

  async function upload(): Promise<void> {
    await call(uploadImport, input, { file });
    showSuccess(t('sources.uploaded'));
    onClose();
  }

  return (
    <Dialog title={t('sources.import')} onClose={onClose}>
      <Form
        onSubmit={() => check(uploadImport.input, input, checkFile(uploadImport.upload as Upload, file)) && run(upload)}
      >
        <SelectField
          label={t('sources.format')}
          value={format}
          onChange={setFormat}
          options={formats.map(({ id, title }) => ({ value: id, label: title }))}
        />
        <FileField label={t('sources.file')} value={file} onChange={setFile} error={errors.file} />
        <TextField
          label={t('sources.sourceName')}
          hint={t('sources.sourceNameHint')}
          value={source}
          onChange={setSource}
          error={errors.source}
        />
        {holdsCredentials && (
          <>
            <TextField
              label={t('findings.fields.breachDate')}
              hint={t('sources.breachDateHint')}
              type="date"
              value={breachDate}
              onChange={setBreachDate}
              error={errors.breachDate}
            />
            <p className="hint">{t('sources.lawfulBasis')}</p>
          </>
        )}
        <DialogActions label={t('sources.startImport')} onCancel={onClose} isPending={isPending} />
      </Form>
    </Dialog>
  );
}
