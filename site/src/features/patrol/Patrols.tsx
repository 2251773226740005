import { Flashlight, Plus } from 'lucide-react';
import { useState } from 'react';
import { patrolKinds, segmentOf } from '#shared/catalog/patrols.ts';
import { listPatrols, type Patrol } from '#shared/contract/patrols.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { oneOf, useUrlState } from '#site/lib/use-url-state.ts';
import { Button } from '#site/ui/Button.tsx';
import type { Column } from '#site/ui/DataTable.tsx';
import { EmptyState } from '#site/ui/Notice.tsx';
import { RowMenu } from '#site/ui/RowMenu.tsx';
import { Marks } from './DescribedFields.tsx';
import { PartList } from './PartList.tsx';
import { PatrolDialog } from './PatrolDialog.tsx';
import { PatrolState, RunOutcome, subjectText, usePatrolTasks } from './patrol-parts.tsx';
import { scheduleText } from './schedule.tsx';
import './patrol.css';

const REFRESH_EVERY = 5000;

export const Patrols = island(() => {
  const { t, href, time, number, locale } = usePage();
  const [url, setUrl] = useUrlState();
  const kind = oneOf(patrolKinds, url.kind) ?? 'patrol';
  const list = useResource(listPatrols, { scheduler: segmentOf(kind) }, REFRESH_EVERY);
  const { tasksOf, dialog } = usePatrolTasks(list.reload);
  const [isAdding, setAdding] = useState(false);

  const columns: Column<Patrol>[] = [
    {
      header: t('patrol.name'),
      cell: (patrol) => (
        <>
          <span className="inline">
            <a className="link-button" href={href(`/dashboard/cyber-patrol/${patrol.id}`)}>
              {patrol.name}
            </a>
            <Marks of={patrol} />
          </span>
          <p className="hint">{[subjectText(patrol, t), patrol.detection?.name].filter(Boolean).join(' · ')}</p>
        </>
      ),
    },
    {
      header: t('patrol.schedule'),
      cell: ({ schedule, nextRunAt }) => (
        <>
          {scheduleText(schedule, t, locale)}
          {nextRunAt && <p className="hint">{t('patrol.next', { time: time(nextRunAt) })}</p>}
        </>
      ),
    },
    {
      header: t('sources.lastRun'),
      cell: ({ lastRun }) =>
        lastRun ? (
          <>
            <RunOutcome run={lastRun} />
            <p className="hint">{time(lastRun.finishedAt)}</p>
          </>
        ) : (
          t('common.never')
        ),
    },
    { header: t('patrol.results'), layout: 'fit', cell: ({ resultCount }) => number(resultCount) },
    { header: t('sources.state'), layout: 'fit', cell: (patrol) => <PatrolState patrol={patrol} /> },
  ];
  return (
    <div className="stack">
      <fieldset className="row patrol-kinds" aria-label={t('findings.fields.kind')}>
        {patrolKinds.map((each) => (
          <Button key={each} aria-pressed={each === kind} onClick={() => setUrl({ kind: each })}>
            {t(`patrol.kinds.${each}.title`)}
          </Button>
        ))}
      </fieldset>
      <PartList
        {...{ list, columns }}
        label={t(`patrol.kinds.${kind}.text`)}
        empty={
          <EmptyState
            icon={Flashlight}
            title={t('patrol.empty')}
            text={t(kind === 'patrol' ? 'patrol.emptyText' : 'patrol.emptySchedulerText')}
          />
        }
        adding={
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            {t(`patrol.kinds.${kind}.add`)}
          </Button>
        }
        menuOf={(patrol) => <RowMenu name={patrol.name} items={tasksOf(patrol)} />}
      />
      {isAdding && <PatrolDialog kind={kind} onClose={() => setAdding(false)} />}
      {dialog}
    </div>
  );
});
