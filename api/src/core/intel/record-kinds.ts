import { words } from '#shared/indicators/words.ts';
import { domainKey } from './host-keys.ts';

/** A ransomware group's claim, which nobody has verified. */
export interface Victim {
  victim: string;
  group: string;
  isMasked: boolean;
  domains?: string[];
  description?: string;
}

export interface Breach {
  name: string;
  title: string;
  breachDate: string;
  domains?: string[];
  description?: string;
  accounts?: number;
  dataClasses?: string[];
  isVerified: boolean;
  isSensitive: boolean;
}

export interface ExploitedVulnerability {
  cve: string;
  vendor?: string;
  product?: string;
  title?: string;
  description?: string;
  requiredAction?: string;
  dueDate?: string;
  isUsedByRansomware: boolean;
  weaknesses?: string[];
}

export interface RecordData {
  victim: Victim;
  breach: Breach;
  kev: ExploitedVulnerability;
}
export type RecordKind = keyof RecordData;

/** As a parser reads it. */
export interface IntelRecord<Kind extends RecordKind = RecordKind> {
  kind: Kind;
  /** What makes it the same record in a later download. Never a timestamp. */
  identity: string;
  happenedAt: Date;
  /** When the publisher last changed it, if known. An older version never replaces a newer. */
  revisedAt?: Date;
  data: RecordData[Kind];
}

export type Indicator = [type: 'domain' | 'group' | 'cve', value: string];

/** Sources spell a group as "inc ransom" or "incransom". */
export const groupKey = (group: string): string => words(group).join('').slice(0, 255);

const domainIndicators = (domains: string[] = []): Indicator[] =>
  domains.map((domain) => ['domain', domainKey(domain)]);

const indexers: {
  [Kind in RecordKind]: (data: RecordData[Kind]) => { text: (string | undefined)[]; indicators: Indicator[] };
} = {
  victim: ({ victim, group, domains = [], description }) => ({
    text: [victim, group, ...domains, description],
    indicators: [['group', groupKey(group)], ...domainIndicators(domains)],
  }),
  breach: ({ title, domains = [], description }) => ({
    text: [title, ...domains, description],
    indicators: domainIndicators(domains),
  }),
  kev: ({ cve, vendor, product, title, description }) => ({
    text: [cve, vendor, product, title, description],
    indicators: [['cve', cve]],
  }),
};

/** What a record is found by. */
export function indexOf<Kind extends RecordKind>(
  kind: Kind,
  data: RecordData[Kind],
): { text: string; indicators: Indicator[] } {
  const { text, indicators } = indexers[kind](data);
  return { text: text.join(' '), indicators };
}
