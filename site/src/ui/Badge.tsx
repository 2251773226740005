import type { ReactNode } from 'react';
import type { Severity } from '#shared/catalog/findings.ts';

export type Tone = Severity | 'good' | 'info' | 'neutral';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}
