import type { ReactNode } from 'react';
import type { ThreatFeed } from '#shared/catalog/threats.ts';
import { listMalware, listPhishing, type ThreatFilter, type ThreatJudgement } from '#shared/contract/threats.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { Button } from '#site/ui/Button.tsx';
import { Covered } from '#site/ui/Covered.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { Notice } from '#site/ui/Notice.tsx';
import { Pager } from '#site/ui/Pager.tsx';
import { ThreatTable } from './ThreatTable.tsx';

interface VerdictProps {
  judgement: ThreatJudgement;
  /** Set when the host's other pages are not on show. */
  onShowHost: ((host: string) => void) | undefined;
}

function Verdict({ judgement: { verdict, host, isSharedHost, onHost }, onShowHost }: VerdictProps): ReactNode {
  const { t } = usePage();
  if (verdict === 'not_listed' || !host) return null;
  const showHost = onShowHost && onHost > 0 && (
    <Button onClick={() => onShowHost(host)}>{t('threats.showHost')}</Button>
  );
  return (
    <Notice isWarning={verdict !== 'other_pages'} action={showHost}>
      <strong>{t(`threats.verdicts.${verdict}`, { host: defang(host), count: onHost })}</strong>{' '}
      {isSharedHost && t('threats.sharedHostText')}
    </Notice>
  );
}

interface IndicatorsProps {
  feed: ThreatFeed;
  filter: ThreatFilter;
  onSearch(query: string): void;
}

export function Indicators({ feed, filter, onSearch }: IndicatorsProps): ReactNode {
  const { t } = usePage();
  const list = usePagedResource(feed === 'phishing' ? listPhishing : listMalware, filter);
  return (
    <Loaded resource={list}>
      {(page) => (
        <>
          {page.lookUp && (
            <Verdict judgement={page.lookUp} onShowHost={filter.query?.includes('/') ? onSearch : undefined} />
          )}
          <Covered
            coverage={page}
            notFound={{
              title: feed === 'phishing' ? t('phishing.notFound') : undefined,
              text: t('threats.notFoundText'),
            }}
          >
            <ThreatTable label={t('threats.tabs.indicators')} feed={feed} threats={page.items} />
            <Pager list={page} cursors={list.cursors} />
          </Covered>
        </>
      )}
    </Loaded>
  );
}
