import { Timer } from 'lucide-react';
import { listRunningDeadlines } from '#shared/contract/incidents.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { Countdown } from '#site/ui/Countdown.tsx';
import { Blank } from '../Blank.tsx';
import { Figure, REFRESH_EVERY, Row, Widget } from '../Widget.tsx';

const SHOWN = 3;

export const Deadlines = island(() => {
  const { t } = usePage();
  return (
    <Widget title={t('incidents.running')} icon={Timer} resource={useResource(listRunningDeadlines, {}, REFRESH_EVERY)}>
      {({ items }) =>
        items.length === 0 ? (
          <Blank reason="nothing_found" title={t('overview.deadlines.none')} text={t('overview.deadlines.nothing')} />
        ) : (
          <>
            <Figure count={items.length} unit="overview.deadlines.count" path="/dashboard/incidents?tab=deadlines" />
            <ol>
              {items.slice(0, SHOWN).map(({ incident, ...deadline }) => (
                <Row
                  key={`${incident.id}/${deadline.duty}`}
                  name={t(`incidents.duties.${deadline.duty}.title`)}
                  path={`/dashboard/incidents/${incident.id}?notice=${deadline.duty}`}
                  hint={`INS-${incident.id}`}
                  isSample={incident.isSample}
                >
                  <Countdown deadline={deadline} />
                </Row>
              ))}
            </ol>
          </>
        )
      }
    </Widget>
  );
});
