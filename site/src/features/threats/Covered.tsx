import { CloudAlert, DatabaseZap, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Coverage } from '#shared/contract/threats.ts';
import { usePage } from '#site/lib/island.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';

const icons = { nothing_found: SearchX, no_source: DatabaseZap, source_failing: CloudAlert };

interface CoveredProps {
  coverage: Coverage;
  /** In place of the general words for "nothing found". */
  notFound?: string;
  children: ReactNode;
}

/** What was found, or why nothing was. */
export function Covered({ coverage: { outcome, failingSources }, notFound, children }: CoveredProps): ReactNode {
  const { t } = usePage();
  return (
    <>
      {failingSources.length > 0 && (
        <Notice isWarning>{t('search.failing', { sources: failingSources.join(', ') })}</Notice>
      )}
      {outcome === 'found' ? (
        children
      ) : (
        <EmptyState
          icon={icons[outcome]}
          title={(outcome === 'nothing_found' && notFound) || t(`search.outcomes.${outcome}.title`)}
          text={t(outcome === 'nothing_found' ? 'threats.notFoundText' : `search.outcomes.${outcome}.text`)}
        />
      )}
    </>
  );
}
