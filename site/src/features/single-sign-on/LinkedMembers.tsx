import { Link2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type LinkedIdentity, listIdentities, unlinkIdentity } from '#shared/contract/single-sign-on.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { ConfirmDialog } from '#site/ui/Dialog.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { Section } from '#site/ui/Section.tsx';

const twoLines = (first: ReactNode, second: ReactNode): ReactNode => (
  <>
    <div>{first}</div>
    <div className="hint">{second}</div>
  </>
);

export function LinkedMembers(): ReactNode {
  const { t, date, time } = usePage();
  const list = usePagedResource(listIdentities, {});
  const [chosen, setChosen] = useState<LinkedIdentity>();
  const columns: Column<LinkedIdentity>[] = [
    { header: t('singleSignOn.linked.member'), cell: ({ name, email }) => twoLines(name, email) },
    {
      header: t('singleSignOn.linked.atProvider'),
      cell: ({ providerEmail, subject }) => twoLines(providerEmail, <code>{subject}</code>),
    },
    { header: t('singleSignOn.linked.since'), layout: 'fit', cell: ({ linkedAt }) => date(linkedAt) },
    { header: t('singleSignOn.linked.lastUsed'), layout: 'fit', cell: ({ lastUsedAt }) => time(lastUsedAt) },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: (identity) => (
        <Button variant="quiet" onClick={() => setChosen(identity)}>
          {t('singleSignOn.linked.unlink')}
        </Button>
      ),
    },
  ];
  const title = t('singleSignOn.linked.title');
  const empty = (
    <EmptyState icon={Link2} title={t('singleSignOn.linked.empty')} text={t('singleSignOn.linked.emptyText')} />
  );
  return (
    <Section title={title} text={t('singleSignOn.linked.text')}>
      <PagedTable label={title} columns={columns} list={list} empty={empty} />
      {chosen && (
        <ConfirmDialog
          title={t('singleSignOn.linked.unlinkTitle', { email: chosen.email })}
          label={t('singleSignOn.linked.unlink')}
          onClose={() => setChosen(undefined)}
          onConfirm={() => call(unlinkIdentity, { id: chosen.id }).then(list.reload)}
        >
          {t('singleSignOn.linked.unlinkText')}
        </ConfirmDialog>
      )}
    </Section>
  );
}
