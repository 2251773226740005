import { FileUpload } from '@ark-ui/react/file-upload';
import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';

interface FileFieldProps {
  label: string;
  error?: string;
  value: File | undefined;
  onChange(file: File | undefined): void;
}

export function FileField({ label, error, value, onChange }: FileFieldProps): ReactNode {
  const { t } = usePage();
  return (
    <FileUpload.Root
      className="field"
      invalid={Boolean(error)}
      onFileChange={({ acceptedFiles }) => onChange(acceptedFiles[0])}
    >
      <FileUpload.Label>{label}</FileUpload.Label>
      <FileUpload.Dropzone className="dropzone" aria-label={value?.name ?? t('common.chooseFile')}>
        <FileUp />
        {value?.name ?? t('common.chooseFile')}
      </FileUpload.Dropzone>
      {error && <span className="field-error">{error}</span>}
      <FileUpload.HiddenInput />
    </FileUpload.Root>
  );
}
