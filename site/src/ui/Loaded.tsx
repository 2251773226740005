import { CloudAlert, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { CallError } from '#shared/client/client.ts';
import { failureMessage } from '#site/lib/failure-message.ts';
import { usePage } from '#site/lib/island.tsx';
import type { Resource } from '#site/lib/use-resource.ts';
import { Button } from './Button.tsx';
import { EmptyState } from './Notice.tsx';

export function Skeleton(): ReactNode {
  const { t } = usePage();
  return <div className="skeleton" role="status" aria-label={t('common.loading')} />;
}

/** The loading, failed and no-permission states of anything that is fetched. */
export function Loaded<Data>({
  resource,
  children,
}: {
  resource: Resource<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  const { t } = usePage();
  const { data, error, reload } = resource;
  if (data !== undefined) return children(data);
  if (!error) return <Skeleton />;
  if (error instanceof CallError && error.status === 403)
    return <EmptyState icon={Lock} title={failureMessage(error, t)} />;
  return (
    <EmptyState
      icon={CloudAlert}
      title={failureMessage(error, t)}
      action={<Button onClick={reload}>{t('common.retry')}</Button>}
    />
  );
}
