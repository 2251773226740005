import type { ReactNode } from 'react';
import type { Claim } from '#shared/contract/organisation.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge, type Tone } from '#site/ui/Badge.tsx';

const tones: Record<Claim['status'], Tone> = { pending: 'medium', verified: 'good', lapsed: 'critical' };

export function ClaimStatus({ claim: { status, method } }: { claim: Pick<Claim, 'status' | 'method'> }): ReactNode {
  const { t } = usePage();
  return (
    <span className="inline">
      <Badge tone={tones[status]}>{t(`organisation.status.${status}`)}</Badge>
      {status === 'verified' && <span className="hint">{t(`organisation.method.${method}`)}</span>}
    </span>
  );
}
