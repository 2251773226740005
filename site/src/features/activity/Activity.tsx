import { ScrollText } from 'lucide-react';
import { type ActivityTopic, activityTopics, describeActivity } from '#shared/catalog/activity.ts';
import { type ActivityEntry, type ActivityFilter, exportActivity, listActivity } from '#shared/contract/activity.ts';
import { call } from '#site/lib/api.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useEvidenceWords } from '#site/lib/use-evidence-words.ts';
import { usePagedResource } from '#site/lib/use-paged-resource.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import type { Column } from '#site/ui/DataTable.tsx';
import { DateRange, usableRange } from '#site/ui/DateRange.tsx';
import { ExportMenu } from '#site/ui/ExportMenu.tsx';
import { SelectField, TextField } from '#site/ui/Field.tsx';
import { Form } from '#site/ui/Form.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { PagedTable } from '#site/ui/PagedTable.tsx';

const topics = Object.keys(activityTopics) as ActivityTopic[];

export const Activity = island(() => {
  const { t, time, can } = usePage();
  const [url, setUrl] = useUrlState();
  const filter: ActivityFilter = { ...usableRange(url), actor: url.actor, topic: oneOf(topics, url.topic) };
  const words = useEvidenceWords();
  const list = usePagedResource(listActivity, filter);

  const columns: Column<ActivityEntry>[] = [
    { header: t('activity.when'), layout: 'fit', cell: (entry) => time(entry.createdAt) },
    {
      header: t('activity.who'),
      cell: (entry) => entry.actor ?? <span className="muted">{t('activity.system')}</span>,
    },
    {
      header: t('activity.what'),
      cell: ({ action, details }) => describeActivity({ action, details: words.details(details) }, t),
    },
    { header: t('activity.from'), layout: 'fit', cell: (entry) => entry.ip && <code>{entry.ip}</code> },
  ];
  const topicOptions = [
    { value: '', label: t('common.all') },
    ...topics.map((value) => ({ value, label: t(`activity.topics.${value}`) })),
  ];
  return (
    <div className="stack">
      <Form className="field-row" onSubmit={list.reload}>
        <TextField
          label={t('activity.who')}
          type="search"
          value={url.actor ?? ''}
          onChange={(actor) => setUrl({ actor })}
        />
        <SelectField
          label={t('activity.topic')}
          value={filter.topic ?? ''}
          options={topicOptions}
          onChange={(topic) => setUrl({ topic })}
        />
        <DateRange range={url} onChange={setUrl} />
        {can('export') && <ExportMenu fileAs={(format) => call(exportActivity, { ...filter, format })} />}
      </Form>
      <PagedTable
        label={t('activity.title')}
        {...{ columns, list }}
        empty={<EmptyState icon={ScrollText} title={t('activity.empty')} />}
      />
    </div>
  );
});
