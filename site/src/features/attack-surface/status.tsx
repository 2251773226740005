import type { ReactNode } from 'react';
import type { Asset, Scan } from '#shared/contract/attack-surface.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { Progress } from '#site/ui/Progress.tsx';

const stateTones: Record<Asset['state'], Tone> = {
  active: 'good',
  'expires-today': 'medium',
  expired: 'critical',
  stopped: 'neutral',
  unverified: 'high',
};

export const isScanning = ({ latestScan }: Asset): boolean =>
  latestScan?.status === 'queued' || latestScan?.status === 'running';

export function StateBadge({ asset: { state, daysLeft } }: { asset: Asset }): ReactNode {
  const { t } = usePage();
  const label = state === 'active' && daysLeft ? t('attackSurface.daysLeft', { count: daysLeft }) : undefined;
  return <Badge tone={stateTones[state]}>{label ?? t(`attackSurface.states.${state}`)}</Badge>;
}

export function ScanProgress({ scan: { status, progress } }: { scan: Scan }): ReactNode {
  const { t } = usePage();
  const label = progress?.total
    ? t(`attackSurface.scan.${progress.phase}`, progress)
    : t(`attackSurface.scan.${status}`);
  return (
    <div>
      <span className="muted">{label}</span>
      <Progress share={progress?.total ? progress.done / progress.total : 0} label={label} />
    </div>
  );
}

export function ToVerification(): ReactNode {
  const { t, can, href } = usePage();
  return (
    can('organisation.manage') && (
      <a className="button button-outline" href={href('/dashboard/settings/organisation')}>
        {t('attackSurface.verify')}
      </a>
    )
  );
}
