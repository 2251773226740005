import { CloudAlert, DatabaseZap, type LucideIcon, SearchX, ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SearchModule } from '#shared/catalog/modules.ts';
import type { SearchAnswer } from '#shared/contract/search.ts';
import { usePage } from '#site/lib/island.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { EmptyState, Notice } from '#site/ui/Notice.tsx';
import { Section } from '#site/ui/Section.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import { ResultTable } from './ResultTable.tsx';

const outcomeIcons: Record<Exclude<SearchAnswer['outcome'], 'found'>, LucideIcon> = {
  nothing_found: SearchX,
  outside_scope: ShieldOff,
  no_source: DatabaseZap,
  source_failing: CloudAlert,
};

function OutsideScope({ counts }: { counts: SearchAnswer['outsideScope'] }): ReactNode {
  const { t, date, number } = usePage();
  return (
    <Section title={t('search.outside')} text={t('search.outsideText')}>
      <DataTable
        label={t('search.outside')}
        rows={counts.map((row, id) => ({ ...row, id }))}
        columns={[
          { header: t('search.columns.source'), cell: (row) => <SourceName source={row.source} /> },
          { header: t('search.columns.date'), layout: 'fit', cell: (row) => date(row.date) },
          { header: t('search.count'), layout: 'fit', cell: (row) => number(row.count) },
        ]}
      />
    </Section>
  );
}

export function Answer({
  module,
  answer,
  pager,
}: {
  module: SearchModule;
  answer: SearchAnswer;
  pager: ReactNode;
}): ReactNode {
  const { t } = usePage();
  const { outcome, items, failingSources, outsideScope } = answer;
  return (
    <>
      {failingSources.length > 0 && (
        <Notice isWarning>{t('search.failing', { sources: failingSources.join(', ') })}</Notice>
      )}
      {outcome === 'found' ? (
        <>
          <ResultTable module={module} rows={items} />
          {pager}
        </>
      ) : (
        <EmptyState
          icon={outcomeIcons[outcome]}
          title={t(`search.outcomes.${outcome}.title`)}
          text={t(`search.outcomes.${outcome}.text`)}
        />
      )}
      {outsideScope.length > 0 && <OutsideScope counts={outsideScope} />}
    </>
  );
}
