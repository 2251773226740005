import { ArrowRight, Globe, Inbox, Search, Siren, Truck } from 'lucide-react';
import { useEffect, useState } from 'react';
import { headlineOf } from '#shared/catalog/finding-words.ts';
import type { Translate } from '#shared/catalog/locales.ts';
import { findOwnRecords, MAX_FIND_LENGTH, type OwnRecords } from '#shared/contract/overview.ts';
import { defang } from '#shared/indicators/defang.ts';
import { call } from '#site/lib/api.ts';
import { usePage } from '#site/lib/island.tsx';
import type { Entry, EntryGroup, Place } from './entries.ts';
import { matchPlaces } from './match-places.ts';
import { searchesFor } from './searches.ts';

const PAUSE_IN_TYPING = 150;
const MOST_PLACES = 6;

interface Found {
  records?: OwnRecords;
  error?: unknown;
}

/** Undefined until there is an answer for this very text. */
function useOwnRecords(query: string): Found | undefined {
  const [found, setFound] = useState<Found & { query: string }>();
  useEffect(() => {
    if (!query) return;
    const abandon = new AbortController();
    const settle = (outcome: Found): void => void (abandon.signal.aborted || setFound({ query, ...outcome }));
    const ask = (): Promise<void> =>
      call(findOwnRecords, { query }, { signal: abandon.signal }).then(
        (records) => settle({ records }),
        (error) => settle({ error }),
      );
    const timer = setTimeout(ask, PAUSE_IN_TYPING);
    return () => {
      clearTimeout(timer);
      abandon.abort();
    };
  }, [query]);
  if (!query) return {};
  return found?.query === query ? found : undefined;
}

function recordGroups({ findings, incidents, suppliers, assets }: OwnRecords, t: Translate): EntryGroup[] {
  return [
    {
      title: t('findings.title'),
      entries: findings.map((finding) => ({
        ...{ icon: Inbox, severity: finding.severity, isSample: finding.isSample },
        title: headlineOf(finding, t),
        note: t(`findings.status.${finding.status}`),
        path: `/dashboard/findings?id=${finding.id}`,
      })),
    },
    {
      title: t('incidents.title'),
      entries: incidents.map(({ id, name, isSample }) => ({
        ...{ icon: Siren, title: name, note: `INS-${id}`, isSample },
        path: `/dashboard/incidents/${id}`,
      })),
    },
    {
      title: t('supplyChain.tabs.suppliers'),
      entries: suppliers.map(({ id, name, isSample }) => ({
        ...{ icon: Truck, title: name, isSample },
        path: `/dashboard/supply-chain?supplier=${id}`,
      })),
    },
    {
      title: t('palette.assets'),
      entries: assets.map(({ id, name, isSample, hostId }) => ({
        ...{ icon: Globe, title: defang(name), isSample },
        path: `/dashboard/attack-surface?asset=${id}${hostId ? `&tab=hosts&host=${hostId}` : ''}`,
      })),
    },
  ];
}

const toEntry = ({ path, title, within }: Place): Entry => ({ path, title, note: within, icon: ArrowRight });

/** What the palette offers for a text. */
export function useEntries(
  places: Place[],
  typed: string,
): { groups: EntryGroup[]; isPending: boolean; error: unknown } {
  const { t, can } = usePage();
  const query = typed.trim().slice(0, MAX_FIND_LENGTH);
  const found = useOwnRecords(can('findings.view') ? query : '');
  const pages = query ? matchPlaces(places, query).slice(0, MOST_PLACES) : places.filter(({ within }) => !within);
  const searches = (query && can('search') ? searchesFor(query) : []).map(({ path, screen, isPaid }) => ({
    ...{ path, icon: Search },
    title: t('palette.searchIn', { text: query, module: t(`${screen}.title`) }),
    note: t(isPaid ? 'palette.paid' : 'palette.free'),
  }));
  const groups = [
    { title: t('palette.pages'), entries: pages.map(toEntry) },
    ...(found?.records ? recordGroups(found.records, t) : []),
    { title: t('palette.search'), entries: searches },
  ];
  return { groups: groups.filter(({ entries }) => entries.length > 0), isPending: !found, error: found?.error };
}
