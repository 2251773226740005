import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ThreatFeed, type ThreatType, threatTypes } from '#shared/catalog/threats.ts';
import { getThreatTrends, type ThreatFilter, type ThreatTrends } from '#shared/contract/threats.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { BarChart } from '#site/ui/BarChart.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';

const colours: Record<ThreatType, string> = {
  url: 'var(--accent-fill)',
  domain: 'var(--good-fill)',
  ip: 'var(--medium-fill)',
  hash: 'var(--critical-fill)',
  email: 'var(--high-fill)',
  filename: 'var(--muted)',
};

function Figures({ feed, trends: { days, leaders } }: { feed: ThreatFeed; trends: ThreatTrends }): ReactNode {
  const { t, date, number } = usePage();
  if (days.length === 0)
    return <EmptyState icon={ChartColumn} title={t('threats.noTrends')} text={t('threats.noTrendsText')} />;
  const types = threatTypes.filter((type) => days.some(({ byType }) => byType[type]));
  const busyDays = days.filter(({ byType }) => Object.keys(byType).length > 0).toReversed();
  const rows = busyDays.map(({ day, byType }) => ({ id: day, byType }));
  return (
    <>
      <Section title={t('threats.perDay')} text={t('threats.perDayText')}>
        <div className="card">
          <BarChart
            title={t('threats.perDay')}
            bars={days.map(({ day, byType }) => ({ label: date(day), values: byType }))}
            series={types.map((key) => ({ key, name: t(`threats.types.${key}`), colour: colours[key] }))}
          />
        </div>
      </Section>
      {leaders.length > 0 && (
        <Section title={t(`threats.leaders.${feed}`)}>
          <DataTable
            label={t(`threats.leaders.${feed}`)}
            rows={leaders.map((leader) => ({ ...leader, id: leader.name }))}
            columns={[
              {
                header: t(feed === 'phishing' ? 'threats.fields.brand' : 'threats.fields.family'),
                cell: (row) => row.name,
              },
              { header: t('threats.tabs.indicators'), layout: 'fit', cell: (row) => number(row.count) },
            ]}
          />
        </Section>
      )}
      <Section title={t('threats.inNumbers')}>
        <DataTable
          label={t('threats.inNumbers')}
          rows={rows}
          columns={[
            { header: t('search.columns.date'), cell: (row) => date(row.id) },
            ...types.map((type) => ({
              header: t(`threats.types.${type}`),
              cell: (row: (typeof rows)[number]) => number(row.byType[type] ?? 0),
            })),
          ]}
        />
      </Section>
    </>
  );
}

export function Trends({ feed, filter }: { feed: ThreatFeed; filter: ThreatFilter }): ReactNode {
  const trends = useResource(getThreatTrends, { ...filter, feed });
  return <Loaded resource={trends}>{(data) => <Figures feed={feed} trends={data} />}</Loaded>;
}
