import { type ReactNode, useEffect, useState } from 'react';
import { isTicking, timeLeft } from '#shared/catalog/incidents.ts';
import type { Deadline } from '#shared/contract/incidents.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge, type Tone } from './Badge.tsx';

const HOUR = 3_600_000;
const TICK = 15_000;
const SETTLED: Record<string, Tone> = { met: 'good', late: 'high', waived: 'neutral' };

function toneOf(left: number): Tone {
  if (left < 0) return 'critical';
  if (left < 6 * HOUR) return 'high';
  return left < 24 * HOUR ? 'medium' : 'info';
}

/** The time that is left for a notice, or how its clock was stopped. */
export function Countdown({ deadline: { state, dueAt } }: { deadline: Deadline }): ReactNode {
  const { t } = usePage();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK);
    return () => clearInterval(timer);
  }, []);
  if (!isTicking(state)) return <Badge tone={SETTLED[state]}>{t(`incidents.states.${state}`)}</Badge>;
  const left = Date.parse(dueAt) - now;
  return <Badge tone={toneOf(left)}>{timeLeft(left, t)}</Badge>;
}
