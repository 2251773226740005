import type { ReactNode } from 'react';

/** `share` runs from 0 to 1. */
export function Progress({ share, label }: { share: number; label: string }): ReactNode {
  const percent = Math.round(Math.min(share, 1) * 100);
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={percent}>
      <div style={{ width: `${percent}%` }} />
    </div>
  );
}
