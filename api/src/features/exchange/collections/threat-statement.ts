import type { Listing } from '#core/brand/listings.ts';
import { isRestricted } from '#core/intel/restricted.ts';
import type { ThreatIndicator } from '#core/threats/indicator.ts';
import { displayName, knownFamily } from '#core/threats/names.ts';
import { firstSeenOf, lapseOf, lastSeenOf, latest, type Report } from '#core/threats/reports.ts';
import { isAccusing } from '#shared/catalog/threats.ts';
import type { Statement } from '../journal/publish.ts';
import { type SharedIndicator, statementOf, subjectOf } from './indicator.ts';

const MOST_NAMES = 30;
const REDACTED = {
  type: 'domain',
  value: 'withdrawn.invalid',
  families: [],
  tags: [],
  sources: [],
} satisfies Partial<SharedIndicator>;

const eachOnce = (names: (string | undefined)[]): string[] =>
  [...new Set(names.flatMap((name) => name || []))].slice(0, MOST_NAMES);

/** When it stopped, or will stop, saying that the threat is live. */
const endOf = (report: Report): number => (report.data.status === 'offline' ? lastSeenOf(report) : lapseOf(report));

function describe(indicator: ThreatIndicator, listings: Listing[], now: number): Statement<ThreatIndicator> {
  const reports = listings.map(([report]) => report);
  const facts = reports.map(({ data }) => data);
  const tags = facts.flatMap((data) => data.tags ?? []);
  const confidences = facts.flatMap((data) => data.confidence ?? []);
  const live = reports.filter((report) => report.data.status !== 'offline' && lapseOf(report) > now);
  const endsAt = latest((live.length > 0 ? live : reports).map(endOf));
  // "Online" is put off each time that a list is read, which must not make a new version each time.
  const isOpenEnded = !Number.isFinite(endsAt) || live.some(({ data }) => data.status === 'online');
  const firstSeen = firstSeenOf(reports);
  const sources = new Map(listings.map(([, { name, attributionUrl }]) => [name, attributionUrl]));
  const content: SharedIndicator = {
    ...indicator,
    firstSeen,
    validUntil: isOpenEnded ? undefined : Math.max(endsAt, firstSeen + 1),
    families: eachOnce([...facts.flatMap((data) => data.families ?? []).map(displayName), ...tags.map(knownFamily)]),
    tags: eachOnce([
      ...facts.map(({ feed }) => feed),
      ...tags.filter((tag) => /^tlp:/i.test(tag)),
      ...facts.map(({ brand }) => brand),
      ...tags.filter((tag) => !knownFamily(tag)),
    ]),
    description: eachOnce(facts.flatMap(({ use, event, comment }) => [use, event, comment]))
      .join('; ')
      .slice(0, 1000)
      .toWellFormed(),
    confidence: confidences.length > 0 ? Math.round(latest(confidences)) : undefined,
    sources: [...sources].slice(0, 10).map(([name, url]) => ({ name, url })),
    isSample: listings.every(([, dataset]) => dataset.isSample),
  };
  const lapsesAt = live.length > 0 && Number.isFinite(endsAt) ? endsAt : undefined;
  return { ...statementOf(content, live.length > 0), lapsesAt };
}

/** What may be passed on of one indicator, from all its reports in both feeds. */
export function threatStatement({ type, value }: ThreatIndicator, listings: Listing[], now: number): Statement {
  const content = { type, value };
  const accusing = listings.filter(([{ data }]) => isAccusing(data.status));
  const free = accusing.filter((listing) => !isRestricted(listing));
  if (free.length > 0) return describe(content, free, now);

  // A source that has since restricted its report is not quoted again, even to take it back.
  const silenced = listings.filter(isRestricted).map(([, { name }]) => name);
  const redact = (published: SharedIndicator): SharedIndicator =>
    published.sources.some(({ name }) => silenced.includes(name))
      ? { ...REDACTED, firstSeen: published.firstSeen, isSample: published.isSample }
      : published;
  const reason = accusing.length > 0 ? 'restricted' : 'context';
  return { subject: subjectOf(content), standing: listings.length > 0 ? reason : 'gone', content, redact };
}
