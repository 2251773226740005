import { ArrowLeft, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { CallError, type OutputOf } from '#shared/client/client.ts';
import { getThreat, type ThreatReport } from '#shared/contract/threats.ts';
import { defang } from '#shared/indicators/defang.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { Facts, Section } from '#site/ui/Section.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { listed, StatusBadge, ThreatTable } from './ThreatTable.tsx';

const feedPaths = { malware: '/dashboard/threat-feeds', phishing: '/dashboard/phishing-feed' };

function Report({ report }: { report: ThreatReport }): ReactNode {
  const { t, time } = usePage();
  const { use, confidence, hashes, reference } = report;
  const texts = (['brand', 'event', 'fileName', 'reporter', 'comment'] as const).map((name): [string, string] => [
    t(`threats.fields.${name}`),
    defang(report[name] ?? ''),
  ]);
  return (
    <div className="card stack stack-tight">
      <h3 className="row row-between">
        <SourceName source={report.source} />
        <StatusBadge status={report.status} />
      </h3>
      <Facts
        facts={[
          [t('threats.fields.family'), listed(report.families)],
          [
            t('threats.fields.use'),
            use && t(`threats.uses.${use.replace(/\W/g, '_')}`, { defaultValue: '{{use}}', use }),
          ],
          [t('threats.fields.tags'), listed(report.tags)],
          [t('threats.fields.confidence'), confidence !== undefined && `${confidence}%`],
          ...texts,
          [
            t('threats.fields.hashes'),
            hashes.length > 0 && hashes.map((hash) => <Indicator key={hash} value={hash} />),
          ],
          [t('threats.fields.reference'), reference && <Indicator value={reference} isAddress />],
          [t('threats.fields.firstSeen'), time(report.firstSeen)],
          [t('threats.fields.lastSeen'), time(report.lastSeen)],
          [t('threats.fields.reportedAt'), time(report.reportedAt)],
        ]}
      />
    </div>
  );
}

function Threat({ threat }: { threat: OutputOf<typeof getThreat> }): ReactNode {
  const { t, time, href } = usePage();
  const { feed, status } = threat;
  return (
    <div className="stack stack-loose">
      <div className="stack">
        <div>
          <a className="button button-quiet" href={href(feedPaths[feed])}>
            <ArrowLeft />
            {t(feed === 'phishing' ? 'phishing.title' : 'threats.title')}
          </a>
        </div>
        <div className="card">
          <Facts
            facts={[
              [t(`threats.types.${threat.type}`), <Indicator key="value" value={threat.value} isAddress />],
              [
                t('threats.fields.status'),
                <span key="status" className="inline">
                  <StatusBadge status={status} />
                  {t(`threats.statusTexts.${status}`)}
                </span>,
              ],
              [t('threats.fields.family'), listed(threat.families)],
              [t('threats.fields.brand'), listed(threat.brands)],
              [t('threats.fields.tags'), listed(threat.tags)],
              [t('threats.fields.firstSeen'), time(threat.firstSeen)],
              [t('threats.fields.lastSeen'), time(threat.lastSeen)],
            ]}
          />
        </div>
        {threat.isOnSharedHost && <Notice>{t('threats.sharedHostText')}</Notice>}
      </div>
      <Section title={t('threats.reports')}>
        <div className="columns threat-reports">
          {threat.reports.map((report) => (
            <Report key={report.id} report={report} />
          ))}
        </div>
      </Section>
      {threat.related.map(({ by, items }) => (
        <Section key={by} title={t(`threats.related.${by}`)}>
          <ThreatTable label={t(`threats.related.${by}`)} feed={feed} threats={items} />
        </Section>
      ))}
    </div>
  );
}

export const ThreatDetail = island(() => {
  const { t, path } = usePage();
  const threat = useResource(getThreat, { id: Number(/\/(\d+)\/?$/.exec(path)?.[1] ?? 0) });
  if (threat.error instanceof CallError && [404, 422].includes(threat.error.status))
    return <EmptyState icon={SearchX} title={t('search.outcomes.nothing_found.title')} text={t('threats.goneText')} />;
  return <Loaded resource={threat}>{(data) => <Threat threat={data} />}</Loaded>;
});
