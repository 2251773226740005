import type { Database } from '#platform/db/database.ts';
import { ALWAYS, type Sql, sql } from '#platform/db/sql.ts';
import { isAccusing, type ThreatFeed, threatStatuses, type Verdict } from '#shared/catalog/threats.ts';
import type { Indicator } from '#shared/indicators/indicator.ts';
import type { Audience } from '../intel/restricted.ts';
import { threatsShownTo } from './audience.ts';
import { hostOf, readIndicator, type ThreatIndicator } from './indicator.ts';
import { accusingHost, concerning, inHostRange, rangeOf, sameIndicator } from './matching.ts';
import { loadThreats, type PresentedThreat } from './present.ts';
import { isSharedHost } from './shared-hosts.ts';

const SHOWN = 10;

export interface Judgement {
  verdict: Verdict;
  host: string | null;
  isSharedHost: boolean;
  /** How many indicators are listed on the host or under it. */
  onHost: number;
}

export interface ThreatAnswer extends Judgement {
  indicator: Indicator;
  /** At most ten: those that list it or its host, then the newest. */
  threats: PresentedThreat[];
}

/** Says whether this very thing is listed, or its host, or only other pages there. */
export async function judge(
  corpus: Database,
  indicator: ThreatIndicator,
  feed?: ThreatFeed,
  audience: Audience = {},
): Promise<Judgement> {
  const isShown = await threatsShownTo(corpus, audience);
  const count = (ids: Sql): Promise<number> =>
    corpus.selectNumber(sql`
      SELECT COUNT(*) FROM (${ids}) AS found CROSS JOIN threats ON threats.id = found.threat_id
      WHERE status IN (${threatStatuses.filter(isAccusing)}) AND ${feed ? sql`feed = ${feed}` : ALWAYS} AND ${isShown}`);
  const host = hostOf(indicator) ?? null;
  const onHost = host ? await count(inHostRange(rangeOf(host))) : 0;
  const facts = { host, isSharedHost: isSharedHost(host ?? ''), onHost };
  if (await count(sameIndicator(indicator))) return { ...facts, verdict: 'listed' };
  if (host && (await count(accusingHost(host)))) return { ...facts, verdict: 'host_listed' };
  return { ...facts, verdict: onHost > 0 ? 'other_pages' : 'not_listed' };
}

function asThreatIndicator({ type, value }: Indicator): ThreatIndicator | undefined {
  if (type === 'tor' || type === 'i2p') return readIndicator('domain', value);
  if (type === 'torurl' || type === 'i2purl') return readIndicator('url', value);
  const isKept = type === 'url' || type === 'domain' || type === 'ip' || type === 'hash' || type === 'email';
  return isKept ? readIndicator(type, value) : undefined;
}

async function lookUp(corpus: Database, indicator: Indicator, audience: Audience): Promise<ThreatAnswer> {
  const wanted = asThreatIndicator(indicator);
  if (!wanted) return { indicator, verdict: 'not_listed', host: null, isSharedHost: false, onHost: 0, threats: [] };
  const rows = await corpus.select<{ id: number }>(sql`
    SELECT id FROM (${concerning(wanted)}) AS found CROSS JOIN threats ON threats.id = found.threat_id
    WHERE ${await threatsShownTo(corpus, audience)}
    ORDER BY value = ${wanted.value} DESC, lists_host DESC, first_seen DESC, id DESC LIMIT ${SHOWN}`);
  const ids = rows.map((row) => row.id);
  return {
    indicator,
    ...(await judge(corpus, wanted, undefined, audience)),
    threats: await loadThreats(corpus, ids, audience),
  };
}

/** What the malware and phishing feeds say of each indicator, in the same order. */
export async function lookUpThreats(
  corpus: Database,
  indicators: Indicator[],
  audience: Audience = {},
): Promise<ThreatAnswer[]> {
  const answers: ThreatAnswer[] = [];
  for (const indicator of indicators) answers.push(await lookUp(corpus, indicator, audience));
  return answers;
}
