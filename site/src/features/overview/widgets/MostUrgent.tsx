import { CornerDownRight, Flame } from 'lucide-react';
import type { ReactNode } from 'react';
import { checklistOf, headlineOf } from '#shared/catalog/finding-words.ts';
import type { OutputOf } from '#shared/client/client.ts';
import type { Finding } from '#shared/contract/findings.ts';
import { getOverview } from '#shared/contract/overview.ts';
import { inboxPath } from '#site/lib/inbox-link.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import { Blank, remedies, Stopped, Uncovered } from '../Blank.tsx';
import { REFRESH_EVERY, SampleBadge, Widget } from '../Widget.tsx';

const SHOWN = 5;

function Urgent({ finding }: { finding: Finding }): ReactNode {
  const { t, href } = usePage();
  const step = checklistOf(finding).find((name) => !finding.doneSteps.includes(name));
  return (
    <li className="widget-row urgent-row">
      <div>
        <a href={href(`/dashboard/findings?id=${finding.id}`)}>{headlineOf(finding, t)}</a>
        <p className="hint">
          <CornerDownRight />
          <span>
            <span className="visually-hidden">{t('overview.urgent.next')} </span>
            {t(step ? `findings.advice.${step}` : 'overview.urgent.close')}
          </span>
        </p>
      </div>
      <span className="urgent-badges">
        <SeverityBadge severity={finding.severity} />
        {finding.isSample && <SampleBadge />}
      </span>
    </li>
  );
}

function WhyNone({ hasDomain, isWatching, lastWatchedAt, coverage }: OutputOf<typeof getOverview>): ReactNode {
  const { t } = usePage();
  if (!hasDomain) return <Blank reason="not_set_up" text={t('overview.noDomain')} remedy={remedies.organisation} />;
  if (!isWatching) return <Stopped />;
  if (!lastWatchedAt && coverage.outcome === 'nothing_found')
    return <Blank reason="not_checked" text={t('overview.notWatchedYet')} />;
  return <Uncovered widget="urgent" coverage={coverage} />;
}

export const MostUrgent = island(() => {
  const { t, href, time } = usePage();
  return (
    <Widget title={t('overview.urgent.title')} icon={Flame} resource={useResource(getOverview, {}, REFRESH_EVERY)}>
      {(overview) => (
        <>
          {overview.mostUrgent.length === 0 ? (
            <WhyNone {...overview} />
          ) : (
            <ol>
              {overview.mostUrgent.slice(0, SHOWN).map((finding) => (
                <Urgent key={finding.id} finding={finding} />
              ))}
            </ol>
          )}
          <footer>
            <a href={href(inboxPath({ status: 'open' }))}>{t('overview.allFindings')}</a>
            {overview.lastWatchedAt && <span>{t('overview.lastWatched', { time: time(overview.lastWatchedAt) })}</span>}
          </footer>
        </>
      )}
    </Widget>
  );
});
