import { Siren } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { incidentStatuses, isTicking } from '#shared/catalog/incidents.ts';
import { getIncidentProfile, type IncidentSummary, listIncidents } from '#shared/contract/incidents.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { useResource } from '#site/lib/use-resource.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Countdown } from '#site/ui/Countdown.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { SelectField } from '#site/ui/Field.tsx';
import { IncidentDialog } from '#site/ui/IncidentDialog.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import { Tabs } from '#site/ui/Tabs.tsx';
import { StatusBadge } from './parts.tsx';
import { RunningDeadlines } from './RunningDeadlines.tsx';
import { StandingFacts } from './StandingFacts.tsx';
import './incidents.css';

const TABS = ['list', 'deadlines', 'profile'] as const;
const FILTERS = ['active', ...incidentStatuses] as const;
const REFRESH_EVERY = 30_000;

function NextDeadline({ incident: { deadlines } }: { incident: IncidentSummary }): ReactNode {
  const { t } = usePage();
  const next = deadlines.find(({ state }) => isTicking(state));
  const required = deadlines.filter(({ state }) => state !== 'waived');
  if (required.length === 0) return <span className="muted">{t('incidents.noneRequired')}</span>;
  const sent = required.filter(({ sentAt }) => sentAt).length;
  return (
    <>
      {next && (
        <span className="inline">
          <Countdown deadline={next} />
          {t(`incidents.duties.${next.duty}.title`)}
        </span>
      )}
      <p className="hint">{t('incidents.sentOf', { sent, total: required.length })}</p>
    </>
  );
}

function Register({ status, onFilter }: { status: string | undefined; onFilter(status: string): void }): ReactNode {
  const { t, can, href, time } = usePage();
  const [isConfirming, setConfirming] = useState(false);
  const filter = oneOf(FILTERS, status);
  const list = usePagedResource(listIncidents, { status: filter }, REFRESH_EVERY);
  const columns: Column<IncidentSummary>[] = [
    {
      header: t('findings.fields.severity'),
      layout: 'fit',
      cell: ({ severity }) => <SeverityBadge severity={severity} />,
    },
    {
      header: t('incidents.incident'),
      cell: ({ id, title, isSample }) => (
        <>
          <span className="inline">
            <a className="link-button" href={href(`/dashboard/incidents/${id}`)}>
              {title}
            </a>
            {isSample && <Badge tone="info">{t('common.sample')}</Badge>}
          </span>
          <p className="hint">INS-{id}</p>
        </>
      ),
    },
    { header: t('incidents.nextDeadline'), cell: (incident) => <NextDeadline incident={incident} /> },
    { header: t('findings.fields.status'), layout: 'fit', cell: (row) => <StatusBadge status={row.status} /> },
    { header: t('incidents.fields.knownAt'), layout: 'fit', cell: ({ knownAt }) => time(knownAt) },
  ];
  return (
    <>
      <div className="row row-between incident-toolbar">
        <SelectField
          label={t('findings.fields.status')}
          value={filter ?? ''}
          options={[
            { value: '', label: t('common.all') },
            ...FILTERS.map((value) => ({ value, label: t(`incidents.status.${value}`) })),
          ]}
          onChange={onFilter}
        />
        {can('incidents.manage') && (
          <Button variant="primary" icon={Siren} onClick={() => setConfirming(true)}>
            {t('incidents.confirm.title')}
          </Button>
        )}
      </div>
      <PagedTable
        label={t('incidents.title')}
        columns={columns}
        list={list}
        empty={
          <EmptyState
            icon={Siren}
            title={t(filter ? 'incidents.emptyFiltered' : 'incidents.empty')}
            text={t('incidents.emptyText')}
            action={
              <a className="button button-outline" href={href('/dashboard/findings')}>
                {t('incidents.toFindings')}
              </a>
            }
          />
        }
      />
      {isConfirming && <IncidentDialog findings={[]} onClose={() => setConfirming(false)} />}
    </>
  );
}

export const Incidents = island(() => {
  const { t, can } = usePage();
  const [url, setUrl] = useUrlState();
  const tab = oneOf(TABS, url.tab) ?? 'list';
  const profile = useResource(getIncidentProfile, {});
  const isUnprepared = can('incidents.manage') && profile.data?.officerName === '';
  return (
    <Tabs
      tabs={TABS.map((value) => ({ value, label: t(`incidents.tabs.${value}`) }))}
      value={tab}
      onChange={(value) => setUrl({ tab: value })}
    >
      {tab === 'deadlines' && <RunningDeadlines />}
      {tab === 'profile' && (
        <Loaded resource={profile}>{(data) => <StandingFacts profile={data} onChange={profile.reload} />}</Loaded>
      )}
      {tab === 'list' && (
        <>
          {isUnprepared && (
            <Notice
              action={
                <Button variant="quiet" onClick={() => setUrl({ tab: 'profile' })}>
                  {t('incidents.fillIn')}
                </Button>
              }
            >
              {t('incidents.profile.unprepared')}
            </Notice>
          )}
          <Register status={url.status} onFilter={(status) => setUrl({ status })} />
        </>
      )}
      <p className="hint">{t('incidents.notLegalAdvice')}</p>
    </Tabs>
  );
});
