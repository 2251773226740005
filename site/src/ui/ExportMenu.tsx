import { Download as DownloadIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePage } from '#site/lib/island.tsx';
import { type Download, saveFile } from '#site/lib/save-file.ts';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from './Button.tsx';
import { Menu } from './Menu.tsx';

export function ExportMenu({ fileAs }: { fileAs(format: 'csv' | 'xlsx'): Promise<Download> }): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  return (
    <Menu
      trigger={
        <Button icon={DownloadIcon} isPending={isPending}>
          {t('common.export')}
        </Button>
      }
      items={[
        { label: 'Excel (.xlsx)', onSelect: () => run(() => fileAs('xlsx').then(saveFile)) },
        { label: 'CSV', onSelect: () => run(() => fileAs('csv').then(saveFile)) },
      ]}
    />
  );
}
