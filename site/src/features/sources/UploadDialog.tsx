import { type ReactNode, useEffect, useRef, useState } from 'react';
import { sourceWords } from '#shared/catalog/finding-words.ts';
import type { OutputOf } from '#shared/client/client.ts';
import { checkFile } from '#shared/contract/check-input.ts';
import type { Upload } from '#shared/contract/endpoint.ts';
import { type ImportSetting, importProblems } from '#shared/contract/import-settings.ts';
import { type listSources, uploadImport } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { showSuccess } from '#site/lib/snackbar.ts';
import { useForm } from '#site/lib/use-form.ts';
import { Dialog, DialogActions } from '#site/ui/Dialog.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { FileField } from '#site/ui/FileField.tsx';
import { Form } from '#site/ui/Form.tsx';
import { Checkbox } from '#site/ui/Toggle.tsx';
import { BreachFields, OriginalsField } from './DatasetFields.tsx';

/** Said before a gigabyte is sent in vain. Only a format that keeps attachments takes other files. */
const READABLE_TYPES = ['txt', 'csv', 'json', 'xml', 'xls', 'xlsx', 'zip', 'gz'];

const EMPTY = {
  source: '',
  breachDate: '',
  details: '',
  dataClasses: '',
  isPublic: false,
  columns: '',
  isUnderground: false,
  allowsOriginals: false,
};

export function UploadDialog({
  formats,
  onClose,
}: Pick<OutputOf<typeof listSources>, 'formats'> & { onClose(): void }): ReactNode {
  const { t } = usePage();
  const form = useForm({ ...EMPTY, format: formats[0]?.id ?? '' });
  const [file, setFile] = useState<File>();
  const sending = useRef<AbortController>(undefined);
  // Closing the dialog, in any way, stops the upload.
  useEffect(() => () => sending.current?.abort(), []);

  const { format, source, breachDate, details, dataClasses, isPublic, columns, isUnderground, allowsOriginals } =
    form.values;
  const { settings = [], isFeed } = formats.find(({ id }) => id === format) ?? {};
  const offers = (setting: ImportSetting): boolean => settings.includes(setting);
  const isBreach = offers('breach') && breachDate !== '';
  const input = {
    format,
    source: source.trim() || undefined,
    ...(isBreach && { breachDate, details, dataClasses, isPublic }),
    ...((offers('columns') || offers('company-columns')) && { columns }),
    ...(offers('underground') && { isUnderground }),
    ...(offers('originals') && { allowsOriginals }),
  };
  const types = offers('originals') ? undefined : READABLE_TYPES;
  const problems = {
    ...checkFile({ ...(uploadImport.upload as Upload), types }, file),
    ...importProblems(input, settings),
  };

  async function upload(): Promise<void> {
    sending.current = new AbortController();
    const { signal } = sending.current;
    try {
      await call(uploadImport, input, { file, signal });
      showSuccess(t('sources.uploaded'));
      onClose();
    } catch (error) {
      if (!signal.aborted) throw error;
      showSuccess(t('sources.uploadCancelled'));
    }
  }

  return (
    <Dialog title={t('sources.import')} onClose={onClose}>
      <Form onSubmit={() => form.check(uploadImport.input, input, problems) && form.run(upload)}>
        <SelectField
          label={t('sources.format')}
          options={formats.map(({ id, title }) => ({ value: id, label: sourceWords(title, t) }))}
          {...form.field('format')}
        />
        <div>
          <FileField label={t('sources.file')} value={file} onChange={setFile} error={form.errors.file} />
          <p className="hint">{t('sources.fileHint')}</p>
        </div>
        <TextField label={t('sources.sourceName')} hint={t('sources.sourceNameHint')} {...form.field('source')} />
        {offers('columns') && (
          <TextField
            label={t('sources.columns')}
            hint={t('sources.columnsHint')}
            placeholder="email=B,password=sandi"
            {...form.field('columns')}
          />
        )}
        {offers('company-columns') && (
          <TextField
            label={t('sources.columns')}
            hint={t('sources.companyColumnsHint')}
            placeholder="name=B,number=NIB,default-country=ID"
            {...form.field('columns')}
          />
        )}
        {offers('breach') && (
          <TextField
            label={t('findings.fields.breachDate')}
            hint={t('sources.breachDateHint')}
            type="date"
            {...form.field('breachDate')}
          />
        )}
        {isBreach && <BreachFields form={form} />}
        {offers('underground') && (
          <Checkbox checked={isUnderground} onChange={form.field('isUnderground').onChange}>
            {t('sources.isUnderground')}
          </Checkbox>
        )}
        {offers('originals') && <OriginalsField form={form} />}
        {!isFeed && !offers('company-columns') && <p className="hint">{t('sources.lawfulBasis')}</p>}
        {form.isPending && <p role="status">{t('sources.sending')}</p>}
        <DialogActions label={t('sources.startImport')} onCancel={onClose} isPending={form.isPending} />
      </Form>
    </Dialog>
  );
}
