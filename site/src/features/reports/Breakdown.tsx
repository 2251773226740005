import type { ReactNode } from 'react';
import { severities } from '#shared/catalog/findings.ts';
import { periodName, stepName, sumOf } from '#shared/catalog/report-words.ts';
import type { FindingFilter } from '#shared/contract/findings.ts';
import type { BySeverity, ReportFigures } from '#shared/contract/reports.ts';
import { inboxPath } from '#site/lib/inbox-link.ts';
import { usePage } from '#site/lib/island.tsx';
import { BarChart } from '#site/ui/BarChart.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { Section } from '#site/ui/Section.tsx';

interface CountsProps {
  label: string;
  header: string;
  rows: { id: string; counts: BySeverity; filter: FindingFilter }[];
}

/** Each figure leads to the findings that it counts. */
function Counts({ label, header, rows }: CountsProps): ReactNode {
  const { t, href, number } = usePage();
  const figure = (count: number, filter: FindingFilter): ReactNode =>
    count === 0 ? (
      <span className="report-count muted">0</span>
    ) : (
      <a className="report-count" href={href(inboxPath(filter))}>
        {number(count)}
      </a>
    );
  return (
    <DataTable
      label={label}
      rows={rows}
      columns={[
        { header, cell: ({ id }) => id },
        ...severities.map((severity) => ({
          header: t(`findings.severity.${severity}`),
          cell: ({ counts, filter }: CountsProps['rows'][number]) => figure(counts[severity], { ...filter, severity }),
        })),
        { header: t('reports.total'), cell: ({ counts, filter }) => figure(sumOf(counts), filter) },
      ]}
    />
  );
}

export function Trend({ trend: { step, points } }: Pick<ReportFigures, 'trend'>): ReactNode {
  const { t, locale } = usePage();
  const title = t(`reports.foundBy.${step}`);
  return (
    <Section title={title}>
      <BarChart
        title={title}
        bars={points.map(({ from, found }) => ({ label: stepName(from, step, locale), values: found }))}
        series={severities.map((key) => ({ key, name: t(`findings.severity.${key}`), colour: `var(--${key}-fill)` }))}
      />
      <details>
        <summary>{t('common.showNumbers')}</summary>
        <Counts
          label={title}
          header={t('reports.period')}
          rows={points.map(({ from, to, found }) => ({
            id: periodName({ from, to }, locale),
            counts: found,
            filter: { from, to },
          }))}
        />
      </details>
    </Section>
  );
}

export function Kinds({ figures: { period, found } }: { figures: ReportFigures }): ReactNode {
  const { t } = usePage();
  return (
    <Section title={t('reports.byKind')}>
      <Counts
        label={t('reports.byKind')}
        header={t('findings.fields.kind')}
        rows={[
          ...found.byKind.map(({ kind, bySeverity }) => ({
            id: t(`findings.kind.${kind}`),
            counts: bySeverity,
            filter: { ...period, kind },
          })),
          { id: t('reports.allFound'), counts: found.bySeverity, filter: period },
        ]}
      />
    </Section>
  );
}
