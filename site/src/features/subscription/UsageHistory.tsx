import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Spender } from '#shared/catalog/plans.ts';
import { getUsage, type Usage } from '#shared/contract/subscription.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { useUrlState } from '#site/lib/use-url-state.ts';
import { BarChart } from '#site/ui/BarChart.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { DateRange, usableRange } from '#site/ui/DateRange.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';

const colours: Record<Spender, string> = {
  team: 'var(--accent-fill)',
  'detection-patrol': 'var(--good-fill)',
  'target-patrol': 'var(--medium-fill)',
  patrol: 'var(--high-fill)',
};

function Figures({
  usage: { days, bySpender, byMember },
  shown,
}: {
  usage: Usage;
  shown: readonly Spender[];
}): ReactNode {
  const { t, date, number } = usePage();
  const busyDays = days.filter((each) => shown.some((spender) => each.bySpender[spender] !== 0));
  if (busyDays.length === 0) return <EmptyState icon={ChartColumn} title={t('subscription.noUsage')} />;
  const rows = [
    { id: t('subscription.total'), bySpender },
    ...busyDays.toReversed().map((each) => ({ ...each, id: date(each.day) })),
  ];
  return (
    <>
      <div className="card">
        <BarChart
          title={t('subscription.usage')}
          bars={days.map((each) => ({ label: date(each.day), values: each.bySpender }))}
          series={shown.map((key) => ({ key, name: t(`subscription.spenders.${key}`), colour: colours[key] }))}
        />
      </div>
      <DataTable
        label={t('subscription.usage')}
        rows={rows}
        columns={[
          { header: t('search.columns.date'), cell: (row) => row.id },
          ...shown.map((spender) => ({
            header: t(`subscription.spenders.${spender}`),
            cell: (row: (typeof rows)[number]) => number(row.bySpender[spender]),
          })),
        ]}
      />
      {shown.includes('team') && (
        <DataTable
          label={t('subscription.byMember')}
          rows={byMember}
          columns={[
            { header: t('team.member'), cell: (row) => row.email ?? t('subscription.formerMember') },
            { header: t('subscription.requests'), layout: 'fit', cell: (row) => number(row.requests) },
          ]}
        />
      )}
    </>
  );
}

export function UsageHistory({ shown }: { shown: readonly Spender[] }): ReactNode {
  const { t } = usePage();
  const [url, setUrl] = useUrlState();
  const usage = useResource(getUsage, usableRange(url));
  return (
    <Section title={t('subscription.usage')} text={t('subscription.usageText')}>
      <div className="field-row">
        <DateRange range={url} onChange={setUrl} />
      </div>
      <Loaded resource={usage}>{(data) => <Figures usage={data} shown={shown} />}</Loaded>
    </Section>
  );
}
