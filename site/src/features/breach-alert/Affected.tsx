import { Megaphone, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { type AffectedAddress, listAffected, listBroadcasts } from '#shared/contract/breach-alert.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { type PagedResource, usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useSelection } from '#site/lib/use-selection.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { AllowanceNotice } from '#site/ui/Allowance.tsx';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { Section } from '#site/ui/Section.tsx';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import { selectColumn } from '#site/ui/select-column.tsx';
import { BreachList } from './BreachList.tsx';
import { BroadcastDialog } from './BroadcastDialog.tsx';
import { PersonName } from './PersonName.tsx';

const REFRESH_EVERY = 10_000;

function Coverage({ domains, openCount }: Pick<OutputOf<typeof listAffected>, 'domains' | 'openCount'>): ReactNode {
  const { t, href } = usePage();
  if (domains.length > 0)
    return <Notice>{t('breachAlert.coverage', { domains: domains.join(', '), count: openCount })}</Notice>;
  const verify = (
    <a className="button button-outline" href={href('/dashboard/settings/organisation')}>
      {t('breachAlert.verify')}
    </a>
  );
  return (
    <Notice isWarning action={verify}>
      {t('breachAlert.noDomain')}
    </Notice>
  );
}

function Broadcasts({ list }: { list: PagedResource<OutputOf<typeof listBroadcasts>> }): ReactNode {
  const { t, time, number } = usePage();
  if (!list.data?.total) return null;
  return (
    <Section title={t('breachAlert.broadcast.log')}>
      <PagedTable
        label={t('breachAlert.broadcast.log')}
        list={list}
        empty={null}
        columns={[
          { header: t('findings.fields.happenedAt'), layout: 'fit', cell: ({ createdAt }) => time(createdAt) },
          { header: t('breachAlert.broadcast.sender'), cell: ({ sender }) => sender },
          { header: t('breachAlert.broadcast.note'), cell: ({ note }) => note },
          {
            header: t('breachAlert.broadcast.people'),
            layout: 'fit',
            cell: ({ recipientCount, waiting, refused }) => (
              <>
                {number(recipientCount)}
                {waiting > 0 && <p className="hint">{t('breachAlert.broadcast.waiting', { count: waiting })}</p>}
                {refused > 0 && <p className="field-error">{t('breachAlert.broadcast.refused', { count: refused })}</p>}
              </>
            ),
          },
        ]}
      />
    </Section>
  );
}

export const Affected = island(() => {
  const { t, can, date, number } = usePage();
  const [{ query, email, ...url }, setUrl] = useUrlState();
  const status = oneOf(['open'] as const, url.status);
  const list = usePagedResource(listAffected, { query, status }, REFRESH_EVERY);
  const broadcasts = usePagedResource(listBroadcasts, { limit: 5 }, REFRESH_EVERY);
  const selection = useSelection(list.data?.items);
  const [broadcast, setBroadcast] = useState<{ emails?: string[] }>();
  const mayBroadcast = can('breach-alert.manage');
  const ticked = list.data?.items.filter(({ id }) => selection.ids.includes(id)).map((person) => person.email) ?? [];

  function closeBroadcast(): void {
    setBroadcast(undefined);
    selection.set([]);
    list.reload();
    broadcasts.reload();
  }

  const columns: Column<AffectedAddress>[] = [
    ...(mayBroadcast
      ? [
          selectColumn<AffectedAddress>(t('team.select'), selection, (person) =>
            person.isFormer ? undefined : person.email,
          ),
        ]
      : []),
    {
      header: t('auth.email'),
      cell: (person) => <PersonName person={person} onOpen={() => setUrl({ email: person.email })} />,
    },
    {
      header: t('findings.fields.severity'),
      layout: 'fit',
      cell: ({ severity }) => <SeverityBadge severity={severity} />,
    },
    { header: t('breachAlert.breaches'), layout: 'fit', cell: ({ breachCount }) => number(breachCount) },
    { header: t('breachAlert.latest'), layout: 'fit', cell: ({ happenedAt }) => date(happenedAt) },
    { header: t('findings.fields.status'), layout: 'fit', cell: ({ status }) => t(`findings.status.${status}`) },
    {
      header: t('breachAlert.told'),
      layout: 'fit',
      cell: ({ toldAt }) => (toldAt ? date(toldAt) : <span className="muted">{t('breachAlert.notTold')}</span>),
    },
  ];
  const tellOne = mayBroadcast && (
    <Button variant="primary" icon={Megaphone} onClick={() => setBroadcast({ emails: [email ?? ''] })}>
      {t('breachAlert.broadcast.one')}
    </Button>
  );
  return (
    <div className="stack">
      <AllowanceNotice allowance={list.data?.allowance} />
      {list.data?.allowance.isRunning && <Coverage {...list.data} />}
      <Form className="field-row" onSubmit={list.reload}>
        <TextField
          label={t('breachAlert.find')}
          type="search"
          value={query ?? ''}
          onChange={(text) => setUrl({ query: text })}
        />
        <SelectField
          label={t('findings.fields.status')}
          value={status ?? ''}
          options={[
            { value: '', label: t('common.all') },
            { value: 'open', label: t('findings.status.open') },
          ]}
          onChange={(chosen) => setUrl({ status: chosen })}
        />
        {mayBroadcast && (
          <Button
            variant="primary"
            icon={Megaphone}
            onClick={() => setBroadcast(ticked.length > 0 ? { emails: ticked } : {})}
          >
            {ticked.length > 0
              ? t('breachAlert.broadcast.chosen', { count: ticked.length })
              : t('breachAlert.broadcast.title')}
          </Button>
        )}
      </Form>
      <PagedTable
        label={t('breachAlert.tab')}
        {...{ columns, list }}
        empty={
          <EmptyState
            icon={ShieldCheck}
            title={t(query || status ? 'breachAlert.noMatch' : 'breachAlert.empty')}
            text={t('breachAlert.emptyText')}
          />
        }
      />
      <Broadcasts list={broadcasts} />
      {email && !broadcast && (
        <BreachList email={email} action={tellOne} onClose={() => setUrl({ email: undefined })} />
      )}
      {broadcast && <BroadcastDialog emails={broadcast.emails} onClose={closeBroadcast} />}
    </div>
  );
});
