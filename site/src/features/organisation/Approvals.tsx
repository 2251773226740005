import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { decideClaim, listAllClaims } from '#shared/contract/organisation.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { ClaimStatus } from './ClaimStatus.tsx';

type Row = OutputOf<typeof listAllClaims>['items'][number];

const decisionOn = ({ status }: Row): 'approve' | 'withdraw' => (status === 'verified' ? 'withdraw' : 'approve');

export const Approvals = island(() => {
  const { t } = usePage();
  const list = usePagedResource(listAllClaims, {});
  const [chosen, setChosen] = useState<Row>();
  const labelFor = (row: Row): string => t(`organisation.approvals.${decisionOn(row)}`);
  const columns: Column<Row>[] = [
    { header: t('organisation.title'), cell: (row) => row.organisation },
    { header: t('organisation.kind'), cell: (row) => t(`organisation.kinds.${row.kind}`) },
    { header: t('organisation.approvals.value'), cell: (row) => <code>{row.value}</code> },
    { header: t('sources.state'), cell: (row) => <ClaimStatus claim={row} /> },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: (row) => (
        <Button variant="quiet" onClick={() => setChosen(row)}>
          {labelFor(row)}
        </Button>
      ),
    },
  ];
  return (
    <>
      <PagedTable
        label={t('organisation.approvals.title')}
        {...{ columns, list }}
        empty={<EmptyState icon={ShieldCheck} title={t('organisation.approvals.empty')} />}
      />
      {chosen && (
        <ConfirmDialog
          title={`${labelFor(chosen)}: ${chosen.value}`}
          label={labelFor(chosen)}
          isDestructive={decisionOn(chosen) === 'withdraw'}
          onClose={() => setChosen(undefined)}
          onConfirm={() =>
            call(decideClaim, { id: chosen.id, approved: decisionOn(chosen) === 'approve' }).then(list.reload)
          }
        >
          {t(`organisation.approvals.${decisionOn(chosen)}Text`, {
            organisation: chosen.organisation,
            value: chosen.value,
          })}
        </ConfirmDialog>
      )}
    </>
  );
});
