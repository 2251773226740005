import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from 'recharts';

export interface ChartProps {
  title: string;
  /** One for each bar, with a number under each series' key. */
  bars: { label: string; values: Record<string, number> }[];
  /** Stacked in this order. */
  series: { key: string; name: string; colour?: string }[];
  /** Leave it out where something beside the chart names the colours. */
  hasLegend?: boolean;
}

const axis = { stroke: 'var(--muted)', fontSize: 12, tickLine: false };

export default function BarChartDrawing({ title, bars, series, hasLegend = true }: ChartProps): ReactNode {
  return (
    <BarChart responsive width="100%" height={220} data={bars} margin={{ top: 8 }} title={title}>
      <CartesianGrid vertical={false} stroke="var(--border)" />
      <XAxis dataKey="label" minTickGap={32} {...axis} />
      <YAxis allowDecimals={false} width="auto" {...axis} />
      <Tooltip
        cursor={{ fill: 'var(--surface-light)' }}
        itemStyle={{ color: 'var(--text)' }}
        contentStyle={{ background: 'var(--surface)', borderColor: 'var(--border)' }}
      />
      {series.length > 1 && hasLegend && (
        <Legend itemSorter={null} formatter={(name) => <span className="muted">{name}</span>} />
      )}
      {series.map(({ key, name, colour = 'var(--accent-fill)' }) => (
        <Bar
          key={key}
          dataKey={(bar: ChartProps['bars'][number]) => bar.values[key] ?? 0}
          name={name}
          stackId="all"
          fill={colour}
          maxBarSize={48}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
