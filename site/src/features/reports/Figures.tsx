import type { ReactNode } from 'react';
import { decisionsOf, durationName, summaryOf } from '#shared/catalog/report-words.ts';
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
      {gaps.length > 0 && <Notice isWarning>{gaps.map((gap) => t(`reports.gaps.${gap}`)).join(' ')}</Notice>}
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
