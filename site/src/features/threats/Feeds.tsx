import type { ReactNode } from 'react';
import { type ThreatFeed, threatStatuses, threatTypes } from '#shared/catalog/threats.ts';
import type { ThreatFilter } from '#shared/contract/threats.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { usableRange } from '#site/ui/DateRange.tsx';
import { Tabs } from '#site/ui/Tabs.tsx';
import { Filters } from './Filters.tsx';
import { Indicators } from './Indicators.tsx';
import { News } from './News.tsx';
import { QueryForm } from './QueryForm.tsx';
import { Trends } from './Trends.tsx';

const tabsOf = { malware: ['indicators', 'trends', 'news'], phishing: ['indicators', 'trends'] } as const;

function Feed({ feed }: { feed: ThreatFeed }): ReactNode {
  const { t } = usePage();
  const [url, setUrl] = useUrlState();
  const tab = oneOf(tabsOf[feed], url.tab) ?? 'indicators';
  const { query, family, brand, tag } = url;
  const filter: ThreatFilter = {
    ...{ query, family, brand, tag },
    type: oneOf(threatTypes, url.type),
    status: oneOf(threatStatuses, url.status),
    ...usableRange(url),
  };
  const search = (query: string): void => setUrl({ query });
  return (
    <Tabs
      tabs={tabsOf[feed].map((value) => ({ value, label: t(`threats.tabs.${value}`) }))}
      value={tab}
      onChange={(tab) => setUrl({ tab })}
    >
      <QueryForm subject={tab === 'news' ? tab : feed} query={query} onSearch={search} />
      {tab !== 'news' && <Filters {...{ feed, filter }} range={url} onChange={setUrl} />}
      {tab === 'indicators' && <Indicators {...{ feed, filter }} onSearch={search} />}
      {tab === 'trends' && <Trends {...{ feed, filter }} />}
      {tab === 'news' && <News query={query} />}
    </Tabs>
  );
}

export const MalwareFeeds = island(() => <Feed feed="malware" />);
export const PhishingFeeds = island(() => <Feed feed="phishing" />);
