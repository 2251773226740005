import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportFindings, type FindingFilter } from '#shared/contract/findings.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { Menu } from '#site/ui/Menu.tsx';

export function ExportMenu({ filter }: { filter: FindingFilter }): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();

  async function save(format: 'csv' | 'xlsx'): Promise<void> {
    const { name, contentType, content } = await call(exportFindings, { ...filter, format });
    const href = URL.createObjectURL(new Blob([content as BlobPart], { type: contentType }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
  }

  return (
    <Menu
      trigger={
        <Button icon={Download} isPending={isPending}>
          {t('common.export')}
        </Button>
      }
      items={[
        { label: 'Excel (.xlsx)', onSelect: () => run(() => save('xlsx')) },
        { label: 'CSV', onSelect: () => run(() => save('csv')) },
      ]}
    />
  );
}
