import type { ReactNode } from 'react';
import type { Dataset } from '#shared/contract/sources.ts';
import { usePage } from '#site/lib/island.tsx';
import { Progress } from '#site/ui/Progress.tsx';

/** How a dataset's latest import or download went, or is going. */
export function RunSummary({ dataset: { name, status, lastRun, lastError } }: { dataset: Dataset }): ReactNode {
  const { t } = usePage();
  const rejections = lastRun?.rejections ?? [];
  return (
    <div>
      {status === 'running' && <Progress share={lastRun?.progress ?? 0} label={name} />}
      {lastRun && lastRun.counts.read > 0 && <p className="hint">{t('sources.counts', lastRun.counts)}</p>}
      {status === 'failed' && (
        <p className="field-error">{t('sources.failure', { cause: lastError ?? t('sources.interrupted') })}</p>
      )}
      {rejections.length > 0 && (
        <details className="hint">
          <summary>{t('sources.rejectedRows', { shown: rejections.length, total: lastRun?.counts.rejected })}</summary>
          <ul>
            {rejections.map(({ file, position, reason, field }) => (
              <li key={`${file}:${position}`}>
                {file}:{position}: {t(`sources.rejections.${reason}`, { field })}
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
