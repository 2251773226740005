import { ArrowRight, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OutputOf } from '#shared/client/client.ts';
import { type Asset, type Grade, listAssets } from '#shared/contract/attack-surface.ts';
import { defang } from '#shared/indicators/defang.ts';
import { island, usePage } from '#site/lib/island.tsx';
import { useResource } from '#site/lib/use-resource.ts';
import { GradeLetter } from '#site/ui/GradeLetter.tsx';
import { SeverityBadge } from '#site/ui/SeverityBadge.tsx';
import { Blank, type Remedy, remedies, Stopped } from '../Blank.tsx';
import { Caveat, REFRESH_EVERY, Row, Widget } from '../Widget.tsx';

type Assets = OutputOf<typeof listAssets>;

const SHOWN = 3;
const toAssets: Remedy = { path: '/dashboard/attack-surface', screen: 'attackSurface', access: 'assets.manage' };
const hasFailed = ({ latestScan }: Asset): boolean => latestScan?.status === 'failed';

function WhyNone({ items, allowance, isSwitchedOn }: Assets): ReactNode {
  const { t } = usePage();
  if (!allowance.isRunning) return <Stopped />;
  if (items.length === 0) return <Blank reason="not_set_up" text={t('overview.surface.unset')} remedy={toAssets} />;
  if (items.every(({ state }) => state === 'unverified'))
    return <Blank reason="not_set_up" text={t('errors.asset_not_verified')} remedy={remedies.organisation} />;
  if (!isSwitchedOn) return <Blank reason="no_source" text={t('errors.scans_off')} remedy={toAssets} />;
  if (items.some(hasFailed)) {
    const [title, text] = [t('overview.surface.failedTitle'), t('overview.surface.failed')];
    return <Blank reason="source_failing" {...{ title, text }} remedy={toAssets} />;
  }
  return <Blank reason="not_checked" text={t('overview.surface.waiting')} remedy={toAssets} />;
}

function Grades(assets: Assets): ReactNode {
  const { t, href } = usePage();
  const graded = assets.items
    .filter((asset): asset is Asset & { grade: Grade } => asset.grade !== null)
    .sort((a, b) => a.grade.score - b.grade.score);
  const [worst] = graded;
  if (!worst) return <WhyNone {...assets} />;
  const isIdle = ({ state, isSample }: Asset): boolean =>
    !['active', 'expires-today'].includes(state) || (!assets.isSwitchedOn && !isSample);
  return (
    <>
      <a className="widget-figure" href={href(toAssets.path)}>
        <GradeLetter grade={worst.grade} />{' '}
        {t(assets.total > 1 ? 'overview.surface.lowest' : 'overview.surface.only', { count: assets.total })}
        <ArrowRight />
      </a>
      <ol>
        {graded.slice(0, SHOWN).map(({ id, domain, isSample, hostCount, grade }) => (
          <Row
            key={id}
            name={defang(domain)}
            path={`${toAssets.path}?asset=${id}`}
            hint={[
              t('overview.surface.hosts', { count: hostCount }),
              t('overview.surface.problems', { count: grade.reasons.reduce((sum, { count }) => sum + count, 0) }),
            ].join(' · ')}
            isSample={isSample}
          >
            <span className="muted">{grade.score}/100</span>
          </Row>
        ))}
        {assets.total === 1 &&
          worst.grade.reasons.slice(0, SHOWN - 1).map(({ kind, worst: severity }) => (
            <Row key={kind} name={t(`findings.kind.${kind}`)} path={`${toAssets.path}?asset=${worst.id}`}>
              <SeverityBadge severity={severity} />
            </Row>
          ))}
      </ol>
      {assets.items.some(hasFailed) && <Caveat>{t('overview.surface.failed')}</Caveat>}
      {assets.items.some(isIdle) && <Caveat>{t('overview.surface.idle')}</Caveat>}
    </>
  );
}

export const AttackSurfaceGrade = island(() => {
  const { t } = usePage();
  return (
    <Widget title={t('attackSurface.title')} icon={Globe} resource={useResource(listAssets, {}, REFRESH_EVERY)}>
      {(assets) => <Grades {...assets} />}
    </Widget>
  );
});
