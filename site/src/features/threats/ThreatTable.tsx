import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ThreatFeed, ThreatStatus } from '#shared/catalog/threats.ts';
import type { ThreatSummary } from '#shared/contract/threats.ts';
import { defang } from '#shared/indicators/defang.ts';
import { usePage } from '#site/lib/island.tsx';
import { Badge, type Tone } from '#site/ui/Badge.tsx';
import { type Column, DataTable } from '#site/ui/DataTable.tsx';
import { Indicator } from '#site/ui/Indicator.tsx';
import { SourceName } from '#site/ui/SourceName.tsx';
import './threats.css';

const TAGS_SHOWN = 4;
const tones: Partial<Record<ThreatStatus, Tone>> = { online: 'critical', listed: 'high', stale: 'medium' };

export function StatusBadge({ status }: { status: ThreatStatus }): ReactNode {
  const { t } = usePage();
  return <Badge tone={tones[status]}>{t(`threats.statuses.${status}`)}</Badge>;
}

/** Names come from reporters, who sometimes give an address. */
export const listed = (names: string[]): string => defang(names.join(', '));

interface ThreatTableProps {
  label: string;
  feed: ThreatFeed;
  threats: ThreatSummary[];
}

export function ThreatTable({ label, feed, threats }: ThreatTableProps): ReactNode {
  const { t, date, href } = usePage();
  const columns: Column<ThreatSummary>[] = [
    {
      header: t('threats.fields.indicator'),
      cell: ({ value, type, tags, isOnSharedHost }) => (
        <>
          <Indicator value={value} isAddress />
          <p className="hint">
            {[t(`threats.types.${type}`), isOnSharedHost && t('threats.sharedHost'), listed(tags.slice(0, TAGS_SHOWN))]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </>
      ),
    },
    {
      header: t(feed === 'phishing' ? 'threats.fields.brand' : 'threats.fields.family'),
      cell: ({ families, brands }) => listed([...brands, ...families]) || <span className="muted">–</span>,
    },
    { header: t('threats.fields.status'), layout: 'fit', cell: (threat) => <StatusBadge status={threat.status} /> },
    { header: t('threats.fields.firstSeen'), layout: 'fit', cell: (threat) => date(threat.firstSeen) },
    { header: t('threats.fields.lastSeen'), layout: 'fit', cell: (threat) => date(threat.lastSeen) },
    {
      header: t('threats.fields.sources'),
      layout: 'fit',
      cell: ({ sources }) => (
        <div className="threat-sources">
          {sources.map((source) => (
            <SourceName key={source.name} source={source} />
          ))}
        </div>
      ),
    },
    {
      header: t('common.actions'),
      layout: 'actions',
      cell: ({ id }) => (
        <a
          className="icon-button"
          href={href(`/dashboard/threat-feeds/${id}`)}
          aria-label={t('threats.details')}
          title={t('threats.details')}
        >
          <ChevronRight />
        </a>
      ),
    },
  ];
  return <DataTable label={label} columns={columns} rows={threats} />;
}
