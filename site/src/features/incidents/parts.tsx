import type { ReactNode } from 'react';
import type { IncidentStatus } from '#shared/catalog/incidents.ts';
import type { Incident } from '#shared/contract/incidents.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge, type Tone } from '#site/ui/Badge.tsx';

export interface IncidentProps {
  incident: Incident;
  /** Loads the incident again. */
  onChange(): void;
}

const TONES: Record<IncidentStatus, Tone> = { open: 'high', contained: 'info', closed: 'good' };

export function StatusBadge({ status }: { status: IncidentStatus }): ReactNode {
  const { t } = usePage();
  return <Badge tone={TONES[status]}>{t(`incidents.status.${status}`)}</Badge>;
}
