import type { ReactNode } from 'react';
import { cancelRun, type Dataset, dismissFailure } from '#shared/contract/sources.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import { useAction } from '#site/lib/use-action.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Button } from '#site/ui/Button.tsx';
import { Progress } from '#site/ui/Progress.tsx';
import { SourceStatus } from '#site/ui/SourceName.tsx';

export function RunStatus({ dataset: { name, status, isCancelled, lastRun } }: { dataset: Dataset }): ReactNode {
  const { t } = usePage();
  if (isCancelled && status !== 'ok')
    return <Badge>{t(status === 'running' ? 'sources.cancelling' : 'sources.cancelled')}</Badge>;
  return (
    <div className="run-status">
      <SourceStatus status={status} />
      {status === 'running' && <Progress share={lastRun?.progress ?? 0} label={name} />}
    </div>
  );
}

/** How a dataset's latest import or download went, or is going. */
export function RunSummary({ dataset, onChange }: { dataset: Dataset; onChange(): void }): ReactNode {
  const { t } = usePage();
  const { run, isPending } = useAction();
  const { id, status, isCancelled, lastRun, lastError, incompleteFiles } = dataset;
  const ask = (endpoint: typeof cancelRun): Promise<void> => run(() => call(endpoint, { id }).then(onChange));
  return (
    <div className="stack stack-tight">
      <div className="row row-between">
        <RunStatus dataset={dataset} />
        {status === 'running' && (
          <Button isPending={isPending || isCancelled} onClick={() => ask(cancelRun)}>
            {t('sources.cancelRun')}
          </Button>
        )}
        {status === 'failed' && <Button onClick={() => ask(dismissFailure)}>{t('sources.dismiss')}</Button>}
      </div>
      {lastRun && <p className="hint">{t('sources.counts', lastRun.counts)}</p>}
      {status === 'failed' && (
        <div className="field-error run-failure">
          {lastError && !isCancelled && <p>{t('sources.failure', { cause: lastError })}</p>}
          {incompleteFiles?.length ? (
            <p>{t('sources.incomplete', { files: incompleteFiles.join(', ') })}</p>
          ) : (
            !lastError && <p>{t('sources.interrupted')}</p>
          )}
        </div>
      )}
    </div>
  );
}
