import type { ReactNode } from 'react';
import { getTrends } from '#shared/contract/search.ts';
import type { Trends as TrendCounts } from '#shared/contract/search-results.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { BarChart } from '#site/ui/BarChart.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Part, Section } from '#site/ui/Section.tsx';

const facets = ['group', 'sector', 'country'] as const;

function Ranking({ counts, labelOf }: { counts: TrendCounts['group']; labelOf(key: string): string }): ReactNode {
  const { t, number } = usePage();
  const most = counts[0]?.count;
  if (!most) return <p className="muted">{t('search.trends.notGiven')}</p>;
  return (
    <ol className="ranking">
      {counts.map(({ key, count }) => (
        <li key={key}>
          <span>{labelOf(key)}</span>
          <span className="ranking-bar" style={{ width: `${(100 * count) / most}%` }} />
          <span>{number(count)}</span>
        </li>
      ))}
    </ol>
  );
}

export function Trends({ trends, title }: { trends: TrendCounts; title: string }): ReactNode {
  const { t, locale, number, country } = usePage();
  const monthName = new Intl.DateTimeFormat(locale, { month: 'short', year: 'numeric', timeZone: 'UTC' });
  const months = trends.month.map(({ key, count }) => ({
    id: key,
    label: monthName.format(new Date(key)),
    values: { count },
  }));
  return (
    <Section title={title} text={t('search.trends.text', { count: trends.total })}>
      <div className="card">
        <Part title={t('search.trends.month')}>
          <BarChart
            title={t('search.trends.month')}
            bars={months}
            series={[{ key: 'count', name: t('search.trends.listings') }]}
          />
          <details className="search-options">
            <summary>{t('common.showNumbers')}</summary>
            <DataTable
              label={t('search.trends.month')}
              rows={months}
              columns={[
                { header: t('search.columns.date'), cell: (row) => row.label },
                { header: t('search.trends.listings'), layout: 'fit', cell: (row) => number(row.values.count) },
              ]}
            />
          </details>
        </Part>
      </div>
      <div className="columns">
        {facets.map((facet) => (
          <div key={facet} className="card">
            <Part title={t(`search.trends.${facet}`)}>
              <Ranking counts={trends[facet]} labelOf={facet === 'country' ? country : String} />
            </Part>
          </div>
        ))}
      </div>
    </Section>
  );
}

export function OverallTrends({ segment, empty }: { segment: string; empty: ReactNode }): ReactNode {
  const { t } = usePage();
  return (
    <Loaded resource={useResource(getTrends, { segment })}>
      {(trends) => (trends.total > 0 ? <Trends trends={trends} title={t('search.trends.overall')} /> : empty)}
    </Loaded>
  );
}
