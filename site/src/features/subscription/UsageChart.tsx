import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from 'recharts';
import type { Spender } from '#shared/catalog/plans.ts';
import type { Usage } from '#shared/contract/subscription.ts';
import { usePage } from '#site/lib/island.tsx';

const colours: Record<Spender, string> = {
  team: 'var(--accent-text)',
  'detection-patrol': 'var(--good)',
  'target-patrol': 'var(--medium)',
  patrol: 'var(--high)',
};
const axis = { stroke: 'var(--muted)', fontSize: 12, tickLine: false };

export default function UsageChart({ days, shown }: { days: Usage['days']; shown: readonly Spender[] }): ReactNode {
  const { t, date } = usePage();
  const data = days.map(({ day, bySpender }) => ({ day: date(day), ...bySpender }));
  return (
    <BarChart
      responsive
      width="100%"
      height={240}
      data={data}
      margin={{ left: -20, top: 8 }}
      title={t('subscription.usage')}
    >
      <CartesianGrid vertical={false} stroke="var(--border)" />
      <XAxis dataKey="day" minTickGap={32} {...axis} />
      <YAxis allowDecimals={false} {...axis} />
      <Tooltip
        cursor={{ fill: 'var(--surface-light)' }}
        contentStyle={{ background: 'var(--surface)', borderColor: 'var(--border)' }}
      />
      <Legend itemSorter={null} />
      {shown.map((spender) => (
        <Bar
          key={spender}
          dataKey={spender}
          name={t(`subscription.spenders.${spender}`)}
          stackId="use"
          fill={colours[spender]}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
