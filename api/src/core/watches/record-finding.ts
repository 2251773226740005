// What a record is as a finding. Every watch uses the same identity, so a record that several match is one finding.

import { oneLine } from '#platform/files/tidy.ts';
import type { FindingKind } from '#shared/catalog/findings.ts';
import { companyWords } from '#shared/indicators/company.ts';
import type { Candidate } from '../findings/raise.ts';
import { groupKey, urlKey } from '../intel/index-keys.ts';
import { indexOf } from '../intel/record-kinds.ts';
import type { StoredRecord } from '../intel/record-reader.ts';

export type PatrolledKind = 'page' | 'message' | 'victim' | 'breach' | 'article';
export const PATROLLED_KINDS: PatrolledKind[] = ['page', 'message', 'victim', 'breach', 'article'];

export type Patrolled = StoredRecord<PatrolledKind>;
export type RecordFinding = Pick<
  Candidate,
  'kind' | 'identity' | 'subject' | 'evidence' | 'claimId' | 'happenedAt' | 'seenAt'
>;

/** All of a record's text, but for a masked victim's name: a mask confirms nothing. */
export function textOf({ kind, data }: Patrolled): string {
  return indexOf(kind, kind === 'victim' && data.isMasked ? { ...data, victim: '' } : data).text;
}

export const bodyOf = ({ data }: Patrolled): string => ('text' in data ? data.text : (data.description ?? ''));

function describe(
  record: Patrolled,
  kindOfText: FindingKind,
): Pick<Candidate, 'kind' | 'identity' | 'subject' | 'evidence'> {
  const { kind, data, fingerprint } = record;
  if (kind === 'victim') {
    const { victim, group, isMasked, domains = [], description } = data;
    const identity = [groupKey(group), isMasked ? victim.toLowerCase() : companyWords(victim).join('')];
    return { kind: 'ransomware-claim', identity, subject: victim, evidence: { victim, group, domains, description } };
  }
  if (kind === 'breach') {
    const { name, title, domains = [], description, dataClasses, accounts, breachDate } = data;
    const evidence = { domains, description, dataClasses, accounts, breachDate };
    return { kind: 'known-breach', identity: [name], subject: title, evidence };
  }
  const site = kind === 'page' ? data.url : kind === 'article' ? data.link : undefined;
  const claim = kind === 'article' ? undefined : data.claim;
  const place = kind === 'message' ? (data.channel.title ?? data.channel.userName) : site;
  return {
    kind: kindOfText,
    // A page is fetched again and again, and each change to it is another record.
    identity: site ? [urlKey(site)] : [kind, fingerprint],
    subject: (kindOfText === 'leak-claim' && claim?.victim) || data.title || place || oneLine(data.text, 80),
    evidence: { title: data.title ?? place, site, victim: claim?.victim, domains: claim?.domains },
  };
}

/** `kindOfText` is the kind that a page, a message or an article gets. */
export function findingOf(record: Patrolled, kindOfText: FindingKind = 'mention'): RecordFinding {
  const described = describe(record, kindOfText);
  return {
    ...described,
    subject: oneLine(described.subject),
    claimId: null,
    happenedAt: new Date(record.happenedAt),
    seenAt: new Date(record.arrivedAt),
  };
}
