import type { ReactNode } from 'react';
import { type Dataset, dismissFailure } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Button } from '#site/ui/Button.tsx';
import { Progress } from '#site/ui/Progress.tsx';

/** How a dataset's latest import or download went, or is going. */
export function RunSummary({
  dataset: { id, name, status, lastRun, lastError, incompleteFiles },
}: {
  dataset: Dataset;
}): ReactNode {
  const { t } = usePage();
  const { run } = useAction();
  return (
    <div>
      {status === 'running' && <Progress share={lastRun?.progress ?? 0} label={name} />}
      {lastRun && lastRun.counts.read > 0 && <p className="hint">{t('sources.counts', lastRun.counts)}</p>}
      {status === 'failed' && (
        <div className="field-error">
          {lastError && <p>{t('sources.failure', { cause: lastError })}</p>}
          {incompleteFiles?.length ? (
            <p>{t('sources.incomplete', { files: incompleteFiles.join(', ') })}</p>
          ) : (
            !lastError && <p>{t('sources.interrupted')}</p>
          )}
          <Button variant="quiet" onClick={() => run(() => call(dismissFailure, { id }))}>
            {t('sources.dismiss')}
          </Button>
        </div>
      )}
    </div>
  );
}
