import { Op } from 'sequelize';
import type { Organisation } from '#core/access/organisations.ts';
import { countAssets } from '#core/attack-surface/assets.ts';
import { verifiedDomains } from '#core/attack-surface/standing.ts';
import { patrols } from '#core/patrols/patrols.ts';
import { isRunning, loadTerms } from '#core/quota/subscription.ts';
import { SAMPLE_FINGERPRINT, watchedProducts } from '#core/watches/products/watched-products.ts';
import { watches } from '#core/watches/watches.ts';
import type { Database } from '#platform/db/database.ts';
import { DAY } from '#platform/time.ts';
import { type SourceTopic, sourceTopics, type TopicState, type WatchGap, watchGaps } from '#shared/catalog/reports.ts';
import type { ReportFigures } from '#shared/contract/reports.ts';
import type { Span } from '../periods.ts';
import { recordOf } from './findings.ts';
import type { SourceStanding } from './sources.ts';

/** With one of these, a topic's sources raise no finding, however good they are. */
const BLINDING: Record<SourceTopic, WatchGap[]> = {
  credentials: ['no-domain', 'unsubscribed'],
  claims: ['unsubscribed'],
  breaches: ['unsubscribed'],
  'dark-web': ['no-patrol'],
  vulnerabilities: ['no-products'],
  threats: [],
};

async function gapsOf(db: Database, organisation: Organisation, { start, end }: Span): Promise<WatchGap[]> {
  const where = { organisationId: organisation.id };
  const { features } = await loadTerms(db, organisation);
  const runs = (await watches(db).findAll({ where })).map(({ lastRunAt }) => Number(lastRunAt));
  const patrolCount = await patrols(db).count({
    where: { ...where, kind: 'patrol', isStopped: false, isSample: false },
  });
  const productCount = await watchedProducts(db).count({
    where: { ...where, fingerprint: { [Op.ne]: SAMPLE_FINGERPRINT } },
  });
  const applies: Record<WatchGap, boolean> = {
    'joined-late': organisation.createdAt > start,
    'no-domain': (await verifiedDomains(db, organisation.id)).every(({ method }) => method === 'sample'),
    'no-patrol': patrolCount === 0 || !isRunning(features['cyber-patrol']),
    'no-products': productCount + (await countAssets(db, organisation.id)) === 0,
    unsubscribed: !isRunning(features['data-breach-alert']),
    'not-run': Math.max(0, ...runs) < Math.min(Number(end), Date.now()) - DAY,
  };
  return watchGaps.filter((gap) => applies[gap]);
}

function stateOf(topic: SourceTopic, sources: SourceStanding[], gaps: WatchGap[]): TopicState {
  const states = sources.filter((source) => source.topic === topic).map(({ state }) => state);
  const real = states.filter((state) => state !== 'sample');
  if (real.length === 0) return states.length > 0 ? 'sample' : 'missing';
  if (real.every((state) => state === 'failing' || state === 'stale')) return 'stale';
  if (BLINDING[topic].some((gap) => gaps.includes(gap))) return 'unused';
  const isFed = real.includes('current') && real.every((state) => state === 'current' || state === 'late');
  return isFed && !gaps.includes('joined-late') && !gaps.includes('not-run') ? 'watched' : 'partial';
}

/** A topic is watched only when it had a current source, and the organisation was being compared with it. */
export async function coverageOf(
  db: Database,
  organisation: Organisation,
  span: Span,
  sources: SourceStanding[],
): Promise<ReportFigures['coverage']> {
  const gaps = await gapsOf(db, organisation, span);
  return { gaps, topics: recordOf(sourceTopics, (topic) => stateOf(topic, sources, gaps)) };
}
