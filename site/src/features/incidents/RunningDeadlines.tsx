import { Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import { listRunningDeadlines } from '#shared/contract/incidents.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from '#site/ui/Badge.tsx';
import { Countdown } from '#site/ui/Countdown.tsx';
import { DataTable } from '#site/ui/DataTable.tsx';
import { Loaded } from '#site/ui/Loaded.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';

const REFRESH_EVERY = 60_000;

/** The notices of all incidents that are still to be sent, the nearest first. */
export function RunningDeadlines(): ReactNode {
  const { t, href, time } = usePage();
  return (
    <Loaded resource={useResource(listRunningDeadlines, {}, REFRESH_EVERY)}>
      {({ items }) =>
        items.length === 0 ? (
          <EmptyState icon={Timer} title={t('overview.deadlines.none')} text={t('overview.deadlines.nothing')} />
        ) : (
          <DataTable
            label={t('incidents.running')}
            rows={items.map((item) => ({ ...item, id: `${item.incident.id}/${item.duty}` }))}
            columns={[
              { header: t('incidents.timeLeft'), layout: 'fit', cell: (row) => <Countdown deadline={row} /> },
              {
                header: t('incidents.notice'),
                cell: ({ incident, duty }) => (
                  <a className="link-button" href={`${href(`/dashboard/incidents/${incident.id}`)}?notice=${duty}`}>
                    {t(`incidents.duties.${duty}.title`)}
                  </a>
                ),
              },
              {
                header: t('incidents.incident'),
                cell: ({ incident }) => (
                  <span className="inline">
                    {incident.title}
                    {incident.isSample && <Badge tone="info">{t('common.sample')}</Badge>}
                  </span>
                ),
              },
              { header: t('incidents.dueAt'), layout: 'fit', cell: ({ dueAt }) => time(dueAt) },
            ]}
          />
        )
      }
    </Loaded>
  );
}
