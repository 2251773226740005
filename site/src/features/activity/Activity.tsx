import { ScrollText } from 'lucide-react';
import { type ActivityEntry, listActivity } from '#shared/contract/activity.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useCursors } from '#site/lib/use-cursors.ts';
import { useResource } from '#site/lib/use-resource.ts';
import type { Column } from '#site/ui/DataTable.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';

export const Activity = island(() => {
  const { t, time } = usePage();
  const cursors = useCursors();
  const list = useResource(listActivity, { cursor: cursors.current });
  const sentenceFor = ({ action, details }: ActivityEntry): string =>
    t(`activity.actions.${action}`, { ...details, status: details.status && t(`findings.status.${details.status}`) });
  const columns: Column<ActivityEntry>[] = [
    { header: t('activity.when'), layout: 'fit', cell: (entry) => time(entry.createdAt) },
    {
      header: t('activity.who'),
      cell: (entry) => entry.actor ?? <span className="muted">{t('activity.system')}</span>,
    },
    { header: t('activity.what'), cell: sentenceFor },
    { header: t('activity.from'), layout: 'fit', cell: (entry) => entry.ip && <code>{entry.ip}</code> },
  ];
  return (
    <PagedTable
      label={t('activity.title')}
      {...{ columns, list, cursors }}
      empty={<EmptyState icon={ScrollText} title={t('activity.empty')} />}
    />
  );
});
