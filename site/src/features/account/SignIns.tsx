import type { ReactNode } from 'react';
import { type Account, endSignIn } from '#shared/contract/account.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';

export function SignIns({ signIns, onChange }: Pick<Account, 'signIns'> & { onChange(): void }): ReactNode {
  const { t, time } = usePage();
  const { run } = useAction();
  const columns: Column<Account['signIns'][number]>[] = [
    { header: t('account.device'), cell: ({ userAgent }) => <span className="hint">{userAgent}</span> },
    { header: t('activity.from'), layout: 'fit', cell: ({ ip }) => <code>{ip}</code> },
    { header: t('activity.when'), layout: 'fit', cell: ({ startedAt }) => time(startedAt) },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: ({ id, isCurrent }) =>
        isCurrent ? (
          <Badge tone="info">{t('account.thisDevice')}</Badge>
        ) : (
          <Button variant="quiet" onClick={() => run(() => call(endSignIn, { signInId: id }).then(onChange))}>
            {t('account.end')}
          </Button>
        ),
    },
  ];
  return <DataTable label={t('account.signIns')} columns={columns} rows={signIns} />;
}
