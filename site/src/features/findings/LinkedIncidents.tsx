import { Siren } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '#shared/contract/findings.ts';
import { listIncidents } from '#shared/contract/incidents.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';

/** The incidents that hold a finding, and the way to confirm one while none of them is active. */
export function LinkedIncidents({ finding, onConfirm }: { finding: Finding; onConfirm(): void }): ReactNode {
  const { t, can, href } = usePage();
  const resource = useResource(listIncidents, { findingId: finding.id });
  if (!resource.data && !resource.error) return null;
  return (
    <Loaded resource={resource}>
      {({ items }) => (
        <>
          {items.map(({ id, title, status }) => (
            <Notice key={id} isWarning={status !== 'closed'}>
              {t('incidents.partOf')}{' '}
              <a href={href(`/dashboard/incidents/${id}`)}>
                INS-{id} · {title}
              </a>{' '}
              ({t(`incidents.status.${status}`)})
            </Notice>
          ))}
          {can('incidents.manage') && items.every(({ status }) => status === 'closed') && (
            <div>
              <Button icon={Siren} onClick={onConfirm}>
                {t('incidents.confirm.title')}
              </Button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
