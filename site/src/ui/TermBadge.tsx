import type { ReactNode } from 'react';
import type { Term } from '#shared/contract/subscription.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge, type Tone } from './Badge.tsx';

const tones: Record<Term['state'], Tone> = {
  active: 'good',
  'expires-today': 'medium',
  expired: 'critical',
  'not-subscribed': 'neutral',
};

export function TermBadge({ term: { state } }: { term: Term }): ReactNode {
  const { t } = usePage();
  return <Badge tone={tones[state]}>{t(`subscription.states.${state}`)}</Badge>;
}
