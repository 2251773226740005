import { CloudAlert, DatabaseZap, EyeOff, SearchX, ShieldOff, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { sourceWords } from '#shared/catalog/finding-words.ts';
import type { SearchAnswer } from '#shared/contract/search.ts';
import { usePage } from '#site/lib/island.tsx';
import { EmptyState, Notice } from './Notice.tsx';

const icons = {
  nothing_found: SearchX,
  outside_scope: ShieldOff,
  no_source: DatabaseZap,
  source_failing: CloudAlert,
  no_preview: EyeOff,
  unreachable: Unplug,
};

export function FailingSources({ names }: { names: string[] }): ReactNode {
  const { t } = usePage();
  const sources = names.map((name) => sourceWords(name, t)).join(', ');
  return names.length > 0 && <Notice isWarning>{t('search.failing', { sources })}</Notice>;
}

interface CoveredProps {
  coverage: Pick<SearchAnswer, 'outcome' | 'failingSources'>;
  /** In place of the general words for "nothing found". */
  notFound?: { title?: string; text?: string };
  children: ReactNode;
}

/** What was found, or why nothing was. */
export function Covered({ coverage: { outcome, failingSources }, notFound, children }: CoveredProps): ReactNode {
  const { t } = usePage();
  const say = (part: 'title' | 'text'): string =>
    (outcome === 'nothing_found' && notFound?.[part]) || t(`search.outcomes.${outcome}.${part}`);
  return (
    <>
      <FailingSources names={failingSources} />
      {outcome === 'found' ? children : <EmptyState icon={icons[outcome]} title={say('title')} text={say('text')} />}
    </>
  );
}
