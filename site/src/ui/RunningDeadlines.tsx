import type { ReactNode } from 'react';
import { listRunningDeadlines } from '#shared/contract/incidents.ts';
import { usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Badge } from './Badge.tsx';
import { Countdown } from './Countdown.tsx';
import { DataTable } from './DataTable.tsx';
import { Loaded } from './Loaded.tsx';
import { Section } from './Section.tsx';

const REFRESH_EVERY = 60_000;

/** The nearest notices that are still to be sent. It takes no room while there are none. */
export function RunningDeadlines({ limit }: { limit: number }): ReactNode {
  const { t, href, time } = usePage();
  const resource = useResource(listRunningDeadlines, {}, REFRESH_EVERY);
  if (!resource.error && !resource.data?.items.length) return null;
  return (
    <Section title={t('incidents.running')}>
      <Loaded resource={resource}>
        {({ items }) => (
          <>
            <DataTable
              label={t('incidents.running')}
              rows={items.slice(0, limit).map((item) => ({ ...item, id: `${item.incident.id}/${item.duty}` }))}
              columns={[
                { header: t('incidents.timeLeft'), layout: 'fit', cell: (row) => <Countdown deadline={row} /> },
                {
                  header: t('incidents.notice'),
                  cell: ({ incident, duty }) => (
                    <a href={`${href(`/dashboard/incidents/${incident.id}`)}?notice=${duty}`}>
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
            {items.length > limit && <p className="hint">{t('common.andMore', { count: items.length - limit })}</p>}
          </>
        )}
      </Loaded>
    </Section>
  );
}
