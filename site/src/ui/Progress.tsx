import { Progress as ArkProgress } from '@ark-ui/react/progress';
import type { ReactNode } from 'react';

/** `share` runs from 0 to 1. */
export function Progress({ share, label }: { share: number; label: string }): ReactNode {
  return (
    <ArkProgress.Root value={Math.round(Math.min(share, 1) * 100)}>
      <ArkProgress.Track className="progress" aria-label={label}>
        <ArkProgress.Range />
      </ArkProgress.Track>
    </ArkProgress.Root>
  );
}
