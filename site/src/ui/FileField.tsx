import { FileUpload } from '@ark-ui/react/file-upload';
import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Locale } from '#shared/catalog/locales.ts';
import { usePage } from '#site/lib/island.tsx';

interface FileFieldProps {
  label: string;
  error?: string;
  value: File | undefined;
  onChange(file: File | undefined): void;
}

function describeFile({ name, size }: File, locale: Locale): string {
  const [amount, unit] = size < 2 ** 20 ? [Math.ceil(size / 2 ** 10), 'KB'] : [size / 2 ** 20, 'MB'];
  return `${name} (${amount.toLocaleString(locale, { maximumFractionDigits: 1 })} ${unit})`;
}

export function FileField({ label, error, value, onChange }: FileFieldProps): ReactNode {
  const { t, locale } = usePage();
  const text = value ? describeFile(value, locale) : t('common.chooseFile');
  return (
    <FileUpload.Root
      className="field"
      invalid={Boolean(error)}
      onFileChange={({ acceptedFiles }) => onChange(acceptedFiles[0])}
    >
      <FileUpload.Label>{label}</FileUpload.Label>
      <FileUpload.Dropzone className="dropzone" aria-label={text}>
        <FileUp />
        {text}
      </FileUpload.Dropzone>
      {error && <span className="field-error">{error}</span>}
      <FileUpload.HiddenInput />
    </FileUpload.Root>
  );
}
