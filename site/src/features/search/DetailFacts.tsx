import type { ReactNode } from 'react';
import type { ResultColumn } from '#shared/catalog/modules.ts';
import type { ResultDetail, SearchResult } from '#shared/contract/search-results.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { DataClasses } from '#site/ui/DataClasses.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { Facts } from '#site/ui/Section.tsx';
import { type CellProps, cells } from './cells.tsx';

type Fact = [name: string, value: ReactNode];

/** The columns that say something of this result. */
function columnsOf(item: SearchResult): ResultColumn[] {
  if (item.kind === 'credential')
    return item.device ? [] : ['login', 'password', 'role', ...(item.url ? (['site'] as const) : [])];
  const has: [ResultColumn, unknown][] = [
    ['group', 'group' in item],
    ['channel', 'channel' in item],
    ['sender', 'sender' in item && item.sender],
    ['site', 'url' in item && item.url],
    ['website', item.domains[0]],
    ['country', item.country ?? item.sector],
  ];
  return has.flatMap(([column, value]) => (value ? column : []));
}

export function DetailFacts({
  detail: { item, dataClasses },
  ...props
}: Omit<CellProps, 'item'> & { detail: ResultDetail }): ReactNode {
  const { t, date, time, number, country } = usePage();
  const factOf = (column: ResultColumn): Fact => {
    const Cell = cells[column];
    return [t(`search.columns.${column}`), <Cell key={column} item={item} {...props} />];
  };
  const device = 'device' in item ? item.device : null;
  return (
    <Facts
      facts={[
        [t('search.columns.victim'), 'files' in item && item.victim && defang(item.victim)],
        ...columnsOf(item).map(factOf),
        [t('search.author'), 'author' in item && item.author && defang(item.author)],
        [t('search.device.family'), device?.family],
        [t('search.device.user'), device?.userName],
        [t('search.device.system'), device?.system],
        [t('search.types.ip.title'), device?.ip && <Indicator value={device.ip} isAddress />],
        [t('search.types.country.title'), device?.country && country(device.country)],
        [t('findings.fields.breachDate'), 'breachDate' in item && date(item.breachDate)],
        [t('findings.fields.accounts'), 'accounts' in item && item.accounts && number(item.accounts)],
        [t('findings.fields.dataClasses'), dataClasses.length > 0 && <DataClasses names={dataClasses} />],
        factOf('source'),
        [t(device ? 'search.device.infected' : 'search.columns.date'), device?.isDated !== false && date(item.date)],
        [t('search.columns.detectedAt'), time(item.detectedAt)],
        [t('search.lastSeen'), 'lastSeenAt' in item && item.lastSeenAt !== item.date && time(item.lastSeenAt)],
      ]}
    />
  );
}
