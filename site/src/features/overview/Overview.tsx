import { Database, Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { severities } from '#shared/catalog/findings.ts';
import { type Overview as Data, getOverview } from '#shared/contract/overview.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { FindingsTable } from '#site/ui/FindingsTable.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { RunningDeadlines } from '#site/ui/RunningDeadlines.tsx';
import { Section } from '#site/ui/Section.tsx';
import { SourceName, SourceStatus } from '#site/ui/SourceName.tsx';
import { Notices } from './Notices.tsx';
import './overview.css';

const REFRESH_EVERY = 10_000;

function OpenFindings({ overview: { openFindings, mostUrgent, lastWatchedAt } }: { overview: Data }): ReactNode {
  const { t, href, time, number } = usePage();
  const inbox = href('/dashboard/findings');
  return (
    <>
      <Section
        title={t('overview.open')}
        text={lastWatchedAt ? t('overview.lastWatched', { time: time(lastWatchedAt) }) : t('overview.notWatchedYet')}
      >
        <div className="severity-counts">
          {severities.map((severity) => (
            <a key={severity} className={`card tone-${severity}`} href={`${inbox}?severity=${severity}`}>
              <span>{t(`findings.severity.${severity}`)}</span>
              <strong>{number(openFindings[severity])}</strong>
            </a>
          ))}
        </div>
      </Section>
      <Section title={t('overview.urgent')} action={<a href={inbox}>{t('overview.allFindings')}</a>}>
        {mostUrgent.length === 0 ? (
          <EmptyState icon={Inbox} title={t('overview.nothingOpen')} text={t('overview.nothingOpenText')} />
        ) : (
          <FindingsTable findings={mostUrgent} onOpen={(id) => location.assign(`${inbox}?id=${id}`)} />
        )}
      </Section>
    </>
  );
}

function Coverage({ sources }: Pick<Data, 'sources'>): ReactNode {
  const { t, href, can, time, number } = usePage();
  const columns: Column<Data['sources'][number]>[] = [
    { header: t('sources.name'), cell: (source) => <SourceName source={source} /> },
    { header: t('sources.state'), layout: 'fit', cell: ({ status }) => <SourceStatus status={status} /> },
    { header: t('sources.size'), layout: 'fit', cell: ({ size }) => number(size) },
    {
      header: t('sources.lastSuccess'),
      layout: 'fit',
      cell: ({ lastSuccessAt }) => (lastSuccessAt ? time(lastSuccessAt) : t('common.never')),
    },
  ];
  return (
    <Section
      title={t('overview.sources')}
      action={can('operator') && <a href={href('/dashboard/operator/sources')}>{t('overview.manageSources')}</a>}
    >
      {sources.length === 0 ? (
        <EmptyState icon={Database} title={t('overview.noSources')} text={t('overview.noSourcesText')} />
      ) : (
        <DataTable label={t('overview.sources')} columns={columns} rows={sources} />
      )}
    </Section>
  );
}

export const Overview = island(() => {
  const { can } = usePage();
  const resource = useResource(getOverview, {}, REFRESH_EVERY);
  return (
    <Loaded resource={resource}>
      {(overview) => (
        <div className="stack stack-loose">
          <Notices overview={overview} onChange={resource.reload} />
          {can('findings.view') && <RunningDeadlines limit={3} />}
          <OpenFindings overview={overview} />
          <Coverage sources={overview.sources} />
        </div>
      )}
    </Loaded>
  );
});
