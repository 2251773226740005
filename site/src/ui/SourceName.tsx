import type { ReactNode } from 'react';
import { sourceWords } from '#shared/catalog/finding-words.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';
import type { Dataset } from '#shared/contract/sources.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge, type Tone } from './Badge.tsx';

/** Names and links the publisher, as its licence asks, and labels sample data. */
export function SourceName({ source: { name, url, isSample } }: { source: SourceCredit }): ReactNode {
  const { t } = usePage();
  return (
    <span className="inline">
      {url ? (
        <a href={url} target="_blank" rel="noreferrer">
          {sourceWords(name, t)}
        </a>
      ) : (
        sourceWords(name, t)
      )}
      {isSample && <Badge tone="info">{t('common.sample')}</Badge>}
    </span>
  );
}

const statusTones: Record<Dataset['status'], Tone> = { running: 'info', ok: 'good', failed: 'critical' };

export function SourceStatus({ status }: { status: Dataset['status'] }): ReactNode {
  const { t } = usePage();
  return <Badge tone={statusTones[status]}>{t(`sources.status.${status}`)}</Badge>;
}
