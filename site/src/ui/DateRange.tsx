import type { ReactNode } from 'react';
import { dateRangeProblem } from '#shared/contract/fields.ts';
import { usePage } from '#site/lib/island.tsx';
import { TextField } from './Field.tsx';

interface Range {
  from?: string;
  to?: string;
}

/** A range that is half chosen, or backwards, filters nothing. */
export const usableRange = ({ from, to }: Range): Range => (dateRangeProblem({ from, to }) ? {} : { from, to });

export function DateRange({
  range,
  onChange,
}: {
  range: Range;
  onChange(changes: Record<string, string>): void;
}): ReactNode {
  const { t } = usePage();
  const problem = dateRangeProblem(range);
  return (
    <>
      <TextField
        label={t('common.from')}
        type="date"
        value={range.from ?? ''}
        error={problem && t(problem)}
        onChange={(from) => onChange({ from })}
      />
      <TextField label={t('common.to')} type="date" value={range.to ?? ''} onChange={(to) => onChange({ to })} />
    </>
  );
}
