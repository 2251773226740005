import { Download as DownloadIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { type Download, saveFile } from '#site/lib/save-file.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from './Button.tsx';
import { Menu } from './Menu.tsx';

const labels = { xlsx: 'Excel (.xlsx)', csv: 'CSV', json: 'JSON' };

interface ExportMenuProps<Format> {
  formats?: readonly Format[];
  /** Resolves to nothing if the user thinks better of it. */
  fileAs(format: NoInfer<Format>): Promise<Download | undefined>;
}

export function ExportMenu<Format extends keyof typeof labels = 'xlsx' | 'csv'>({
  formats = ['xlsx', 'csv'] as Format[],
  fileAs,
}: ExportMenuProps<Format>): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  return (
    <Menu
      trigger={
        <Button icon={DownloadIcon} isPending={isPending}>
          {t('common.export')}
        </Button>
      }
      items={formats.map((format) => ({
        label: labels[format],
        onSelect: () => run(() => fileAs(format).then((file) => file && saveFile(file))),
      }))}
    />
  );
}
