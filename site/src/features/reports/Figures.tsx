import type { ReactNode } from 'react';
import type { Access } from '#shared/catalog/permissions.ts';
import { decisionsOf, durationName, summaryOf } from '#shared/catalog/report-words.ts';
import type { WatchGap } from '#shared/catalog/reports.ts';
import { sourceTopics, topicTones } from '#shared/catalog/reports.ts';
import type { FindingFilter } from '#shared/contract/findings.ts';
import { getReportFigures, type Period, type ReportFigures } from '#shared/contract/reports.ts';
import { inboxPath } from '#site/lib/inbox-link.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { Kinds, Trend } from './Breakdown.tsx';

function Headlines({ figures: { period, found, resolution, now } }: { figures: ReportFigures }): ReactNode {
  const { t, href, number } = usePage();
  const median = t('reports.figures.medianOf', { time: durationName(resolution.medianHours, t) });
  const cards: [name: string, value: number, filter: FindingFilter, detail?: string][] = [
    ['found', found.total, period],
    [
      'resolved',
      resolution.count,
      { status: 'resolved', closedFrom: period.from, closedTo: period.to },
      resolution.count > 0 ? median : undefined,
    ],
    ['open', now.open, { status: 'open' }],
    ['overdue', now.overdue, { timing: 'overdue' }],
  ];
  return (
    <div className="report-figures">
      {cards.map(([name, value, filter, detail]) => (
        <a key={name} className="card" href={href(inboxPath(filter))}>
          <span className="muted">{t(`reports.figures.${name}`)}</span>
          <strong>{number(value)}</strong>
          {detail && <small className="muted">{detail}</small>}
        </a>
      ))}
    </div>
  );
}

function Sentences({ title, sentences }: { title: string; sentences: string[] }): ReactNode {
  return (
    <div className="card">
      <Section title={title}>
        <ul className="report-sentences">
          {sentences.map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
      </Section>
    </div>
  );
}

/** Where a gap is closed. */
const REMEDIES: Partial<Record<WatchGap, { path: string; screen: string; access: Access }>> = {
  'no-domain': { path: '/dashboard/settings/organisation', screen: 'organisation', access: 'member' },
  unsubscribed: { path: '/dashboard/settings/subscription', screen: 'subscription', access: 'subscription.view' },
  'no-patrol': { path: '/dashboard/cyber-patrol', screen: 'patrol', access: 'findings.view' },
  'no-products': { path: '/dashboard/attack-surface', screen: 'attackSurface', access: 'findings.view' },
};

function Gap({ gap }: { gap: WatchGap }): ReactNode {
  const { t, can, href } = usePage();
  const remedy = REMEDIES[gap];
  const link = remedy && can(remedy.access) && <a href={href(remedy.path)}>{t(`${remedy.screen}.title`)}</a>;
  return (
    <Notice isWarning action={link}>
      {t(`reports.gaps.${gap}`)}
    </Notice>
  );
}

function Coverage({ coverage: { topics, gaps } }: Pick<ReportFigures, 'coverage'>): ReactNode {
  const { t } = usePage();
  return (
    <Section title={t('reports.watched')}>
      <dl className="card columns report-topics">
        {sourceTopics.map((topic) => (
          <div key={topic}>
            <dt>{t(`reports.topics.${topic}`)}</dt>
            <dd>
              <Badge tone={topicTones[topics[topic]]}>{t(`reports.topicStates.${topics[topic]}`)}</Badge>
            </dd>
          </div>
        ))}
      </dl>
      {gaps.map((gap) => (
        <Gap key={gap} gap={gap} />
      ))}
    </Section>
  );
}

export function Figures({ period }: { period: Period }): ReactNode {
  const { t, locale } = usePage();
  return (
    <Loaded resource={useResource(getReportFigures, period)}>
      {(figures) => {
        const decisions = decisionsOf(figures, t);
        return (
          <div className="stack">
            {figures.hasSamples && <Notice>{t('reports.samples')}</Notice>}
            <Headlines figures={figures} />
            <div className="columns">
              <Sentences title={t('reports.inBrief')} sentences={summaryOf(figures, t, locale)} />
              <Sentences
                title={t('reports.toDecide')}
                sentences={decisions.length > 0 ? decisions : [t('reports.nothingToDecide')]}
              />
            </div>
            <Coverage coverage={figures.coverage} />
            {figures.found.total > 0 && (
              <>
                <Trend trend={figures.trend} />
                <Kinds figures={figures} />
              </>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
