import { setImmediate as otherRequests } from 'node:timers/promises';
import { type Audience, OUTSIDE } from '#core/intel/restricted.ts';
import { invalidField } from '#core/refusal.ts';
import { lookUpThreats } from '#core/threats/look-up.ts';
import { loadThreats, type PresentedThreat } from '#core/threats/present.ts';
import { findCve } from '#core/vulnerabilities/load.ts';
import type { Database } from '#platform/db/database.ts';
import { lastOfEach } from '#platform/one-of-each.ts';
import { isAccusing } from '#shared/catalog/threats.ts';
import type { SourceCredit } from '#shared/contract/fields.ts';
import { type CheckedIndicator, MAX_CHECKED } from '#shared/contract/osint.ts';
import { readHost } from '#shared/indicators/address.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import type { Indicator } from '#shared/indicators/indicator.ts';
import { coverageOfPart } from './coverage.ts';
import { listNames, withoutSecrets } from './subject.ts';

type Finding = Omit<CheckedIndicator, keyof Indicator>;

interface BulkCheck {
  items: CheckedIndicator[];
  failingSources: string[];
  /** How many rest on data that this audience may not have. */
  leftOut: number;
}

interface Purpose {
  /** What the reader may not see counts as not being there. */
  reader?: Audience;
  /** What the reader sees and may not pass on is left out, and counted. */
  isExport?: boolean;
}

const UNLISTED: Finding = { result: 'not_listed', names: [], sources: [] };

const eachOnce = (sources: SourceCredit[]): SourceCredit[] => lastOfEach(sources, ({ name }) => name);
const accusing = (threats: PresentedThreat[]): PresentedThreat[] => threats.filter(({ status }) => isAccusing(status));

async function checkCve(corpus: Database, { value }: Indicator): Promise<Finding> {
  const cve = await findCve(corpus, value);
  if (!cve) return UNLISTED;
  const result = cve.isRejected ? 'rejected_cve' : cve.kev ? 'exploited_cve' : 'known_cve';
  return { result, names: cve.products.slice(0, 3), sources: eachOnce(cve.sources) };
}

async function checkThreat(
  corpus: Database,
  indicator: Indicator,
  { reader, isExport }: Purpose,
): Promise<Finding | undefined> {
  const [answer] = await lookUpThreats(corpus, [indicator], reader);
  if (!answer || answer.verdict === 'not_listed') return UNLISTED;
  const isElsewhere = answer.verdict === 'other_pages';
  // A link's own answer leaves out the other pages on its host.
  const host = isElsewhere ? readHost(answer.host ?? '') : undefined;
  const [basis = answer] = host ? await lookUpThreats(corpus, [host], reader) : [];
  const all = accusing(basis.threats);
  const ids = all.map(({ id }) => id);
  const shown = isExport ? accusing(await loadThreats(corpus, ids, OUTSIDE)) : all;
  // The verdict rests on the first listing.
  if (shown[0]?.id !== ids[0]) return undefined;
  return {
    result: answer.verdict,
    names: isElsewhere ? [] : [...new Set(shown.flatMap(({ families, brands }) => [...families, ...brands]))],
    sources: eachOnce(shown.flatMap(({ sources }) => sources)),
  };
}

function indicatorsIn(text: string): Indicator[] {
  const all = extractIndicators(text)
    .filter(({ type }) => listNames[type])
    .map(withoutSecrets);
  const distinct = lastOfEach(all, ({ value }) => value);
  if (distinct.length > MAX_CHECKED)
    throw invalidField('text', 'osint.bulk.tooMany', { found: distinct.length, maximum: MAX_CHECKED });
  return distinct;
}

/** In the order of the text. */
export async function checkIndicators(corpus: Database, text: string, purpose: Purpose = {}): Promise<BulkCheck> {
  const indicators = indicatorsIn(text);
  const [threats, cves] = [await coverageOfPart(corpus, 'threats'), await coverageOfPart(corpus, 'cves')];
  const items: CheckedIndicator[] = [];
  const failingSources = new Set<string>();
  for (const indicator of indicators) {
    // SQLite answers without yielding.
    await otherRequests();
    const isCve = indicator.type === 'cve';
    const finding = await (isCve ? checkCve(corpus, indicator) : checkThreat(corpus, indicator, purpose));
    const { outcome, failingSources: failing } = isCve ? cves : threats;
    for (const name of failing) failingSources.add(name);
    const isUnchecked = finding === UNLISTED && (outcome === 'no_source' || outcome === 'source_failing');
    if (finding) items.push({ ...indicator, ...finding, ...(isUnchecked && { result: outcome }) });
  }
  return { items, failingSources: [...failingSources], leftOut: indicators.length - items.length };
}
