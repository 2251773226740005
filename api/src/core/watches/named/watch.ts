import type { Severity } from '#shared/catalog/findings.ts';
import type { Candidate } from '../../findings/raise.ts';
import type { StoredRecord } from '../../intel/record-reader.ts';
import { readNewRecords } from '../new-records.ts';
import { findingOf } from '../record-finding.ts';
import type { WatchKind } from '../watches.ts';
import { type Match, matcherFor } from './match.ts';

type Matcher = ReturnType<typeof matcherFor>;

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

function judge(
  { kind, data }: StoredRecord<'victim' | 'breach'>,
  matches: Matcher,
): Pick<Candidate, 'severity' | 'reasons'> | undefined {
  const { domains = [] } = data;
  if (kind === 'victim') {
    const match = matches({ name: data.isMasked ? undefined : data.victim, domains });
    return match && { severity: claimSeverity[match.code], reasons: [match] };
  }
  const match = matches({ name: data.title, domains });
  if (!match) return undefined;
  return data.isVerified
    ? { severity: breachSeverity[match.code], reasons: [match] }
    : { severity: 'low', reasons: [match, { code: 'unverified-breach' }] };
}

/** Ransomware claims and known breaches that name the organisation. These are public, so no domain needs verifying. */
const namedWatch: WatchKind = {
  name: 'named',
  feature: 'data-breach-alert',
  dependsOn: ({ name, brands, domains }) => [name, brands, domains],
  async read({ corpus }, profile, after) {
    const { records, position } = await readNewRecords(corpus, ['victim', 'breach'], after);
    const matches = matcherFor(profile);
    const candidates = records.flatMap(([record, dataset]): Candidate[] => {
      const judged = judge(record, matches);
      return judged ? [{ ...findingOf(record), ...judged, variant: '', dataset }] : [];
    });
    return { candidates, position };
  },
};

export const watchKinds: WatchKind[] = [namedWatch];
