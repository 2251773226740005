import type { SourceCredit } from '#shared/contract/fields.ts';
import type { TimelineEntry } from '#shared/contract/suppliers.ts';
import { creditOf, withDatasets } from '../intel/datasets.ts';
import type { Counts } from './counts.ts';
import type { Grounds } from './grounds.ts';
import type { Supplier } from './suppliers.ts';

function countedEntries(counts: Counts, { audience, datasets }: Grounds): TimelineEntry[] {
  const { hosted, imitated } = (audience.isPassedOn && counts.passedOn) || counts;
  const phishing = (type: 'phishing-hosted' | 'phishing-imitated', months: Counts['hosted']): TimelineEntry[] =>
    months.flatMap(({ count, latest, datasetIds }) => {
      const sources = datasets.filter(({ id }) => datasetIds.includes(id)).map(creditOf);
      return sources.length > 0 ? [{ type, count, sources, date: new Date(latest) }] : [];
    });
  return [
    ...withDatasets(counts.credentials, datasets).map(([{ staff, onSites }, dataset]) => ({
      type: 'credentials' as const,
      // A list has no date but that of its import.
      date: dataset.breachDate ?? dataset.changedAt ?? dataset.createdAt,
      staff,
      onSites,
      isStealerLog: dataset.kind === 'stealer',
      sources: [creditOf(dataset)],
    })),
    ...phishing('phishing-hosted', hosted),
    ...phishing('phishing-imitated', imitated),
  ];
}

/** What a supplier's own row gives to its timeline. */
export type Dated = Pick<Supplier, 'id' | 'counts' | 'mail' | 'domains' | 'createdAt'>;

/** Newest first. `sourcesOf` is given a finding's id. */
export function timelineOf(
  { id: supplierId, counts, mail, domains, createdAt }: Dated,
  grounds: Grounds,
  sourcesOf: (findingId: number) => SourceCredit[] = () => [],
): TimelineEntry[] {
  const incidents = grounds.incidents.get(supplierId) ?? [];
  const entries: TimelineEntry[] = [
    ...incidents.map(({ state, finding: { id, kind, subject, evidence, happenedAt } }) => ({
      type: kind === 'supplier-claim' ? ('claim' as const) : ('breach' as const),
      date: evidence.breachDate ? new Date(evidence.breachDate) : happenedAt,
      findingId: id,
      state,
      subject,
      group: evidence.group,
      accounts: evidence.accounts,
      sources: sourcesOf(id),
    })),
    ...(counts ? countedEntries(counts, grounds) : []),
    ...mail
      .filter(({ domain }) => domains.includes(domain))
      .reverse()
      .map(({ since, ...state }) => ({ type: 'mail' as const, date: new Date(since), ...state })),
    { type: 'added', date: createdAt },
  ];
  return entries.sort((a, b) => b.date.getTime() - a.date.getTime());
}
