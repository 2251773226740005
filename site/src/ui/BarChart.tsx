import { lazy, type ReactNode, Suspense } from 'react';
import type { ChartProps } from './BarChartDrawing.tsx';
import { Skeleton } from './Loaded.tsx';

// The chart library is as large as the rest of a page, so it loads after it.
const Drawing = lazy(() => import('./BarChartDrawing.tsx'));

export function BarChart(props: ChartProps): ReactNode {
  return (
    <div className="chart">
      <Suspense fallback={<Skeleton />}>
        <Drawing {...props} />
      </Suspense>
    </div>
  );
}
