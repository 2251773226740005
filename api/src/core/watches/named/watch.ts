import { sql } from '#platform/db/sql.ts';
import type { Severity } from '#shared/catalog/findings.ts';
import { companyWords } from '#shared/indicators/company.ts';
import type { Candidate } from '../../findings/raise.ts';
import { loadDatasets, withDatasets } from '../../intel/datasets.ts';
import { groupKey } from '../../intel/index-keys.ts';
import type { Breach } from '../../intel/kinds/breach.ts';
import type { Victim } from '../../intel/kinds/victim.ts';
import { selectRecords } from '../../intel/record-reader.ts';
import type { WatchKind } from '../watches.ts';
import { type Match, matcherFor } from './match.ts';

const BATCH_SIZE = 1000;

type Matcher = ReturnType<typeof matcherFor>;
type Proposal = Pick<Candidate, 'kind' | 'identity' | 'severity' | 'subject' | 'reasons' | 'evidence'>;

const claimSeverity: Record<Match['code'], Severity> = {
  'domain-named': 'critical',
  'name-equal': 'high',
  'name-inside': 'medium',
};
const breachSeverity: Record<Match['code'], Severity> = {
  'domain-named': 'high',
  'name-equal': 'medium',
  'name-inside': 'low',
};

function proposeClaim(
  { victim, group, isMasked, domains = [], description }: Victim,
  matches: Matcher,
): Proposal | undefined {
  const match = matches({ name: isMasked ? undefined : victim, domains });
  if (!match) return undefined;
  return {
    kind: 'ransomware-claim',
    identity: [groupKey(group), companyWords(victim).join('')],
    severity: claimSeverity[match.code],
    subject: victim,
    reasons: [match],
    evidence: { victim, group, domains, description },
  };
}

function proposeBreach(breach: Breach, matches: Matcher): Proposal | undefined {
  const { name, title, domains = [], description, dataClasses, accounts, breachDate, isVerified } = breach;
  const match = matches({ name: title, domains });
  if (!match) return undefined;
  return {
    kind: 'known-breach',
    identity: [name],
    severity: isVerified ? breachSeverity[match.code] : 'low',
    subject: title,
    reasons: isVerified ? [match] : [match, { code: 'unverified-breach' }],
    evidence: { domains, description, dataClasses, accounts, breachDate },
  };
}

/** Ransomware claims and known breaches that name the organisation. These are public, so no domain needs verifying. */
export const namedWatch: WatchKind = {
  name: 'named',
  feature: 'data-breach-alert',
  dependsOn: ({ name, brands, domains }) => [name, brands, domains],
  async read({ corpus }, profile, position) {
    const records = await selectRecords<'victim' | 'breach'>(
      corpus,
      sql`revision > ${position} AND kind IN ('victim', 'breach') ORDER BY revision LIMIT ${BATCH_SIZE}`,
    );
    const from = await loadDatasets(corpus, { id: [...new Set(records.map((record) => record.datasetId))] });
    const matches = matcherFor(profile);
    const candidates = withDatasets(records, from).flatMap(([record, dataset]): Candidate[] => {
      const proposal =
        record.kind === 'victim' ? proposeClaim(record.data, matches) : proposeBreach(record.data, matches);
      const [happenedAt, seenAt] = [new Date(record.happenedAt), new Date(record.arrivedAt)];
      return proposal ? [{ ...proposal, variant: '', claimId: null, happenedAt, dataset, seenAt }] : [];
    });
    return { candidates, position: records.at(-1)?.revision ?? position };
  },
};
