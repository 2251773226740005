import { hostOf, type ThreatIndicator } from '#core/threats/indicator.ts';
import type { ThreatType } from '#shared/catalog/threats.ts';
import { hashNameOf, portOf, type SharedIndicator } from '../collections/indicator.ts';
import type { Entry } from '../journal/journal.ts';
import { commonProperties, creditsOf, type StixObject, TLP_GREEN, timestampOf } from './stix-common.ts';

const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

function addressComparison(indicator: ThreatIndicator): string {
  const [address = '', port] = [hostOf(indicator), portOf(indicator)];
  const type = address.includes(':') ? 'ipv6-addr' : 'ipv4-addr';
  if (!port) return `${type}:value = ${quoted(address)}`;
  const comparisons = [`dst_ref.type = '${type}'`, `dst_ref.value = ${quoted(address)}`, `dst_port = ${port}`];
  return comparisons.map((comparison) => `network-traffic:${comparison}`).join(' AND ');
}

const comparisons: Record<ThreatType, (indicator: ThreatIndicator) => string> = {
  url: ({ value }) => `url:value = ${quoted(value)}`,
  domain: ({ value }) => `domain-name:value = ${quoted(value)}`,
  email: ({ value }) => `email-addr:value = ${quoted(value)}`,
  filename: ({ value }) => `file:name = ${quoted(value)}`,
  hash: ({ value }) => `file:hashes.'${hashNameOf(value).toUpperCase().replace('SHA', 'SHA-')}' = ${quoted(value)}`,
  ip: addressComparison,
};

export const patternOf = (indicator: ThreatIndicator): string => `[${comparisons[indicator.type](indicator)}]`;

/** Some readers heed only `valid_until`, so whatever is not active has one. */
function endOf({ standing, content, position }: Entry<SharedIndicator>): number | undefined {
  if (standing !== 'inactive' && standing !== 'withdrawn') return content.validUntil;
  return Math.max(Math.min(content.validUntil ?? Infinity, Math.floor(position / 1000)), content.firstSeen + 1);
}

export function stixIndicator(entry: Entry<SharedIndicator>): StixObject {
  const { value, description, firstSeen, families, tags, confidence, sources, isSample } = entry.content;
  const labels = [...new Set([...(isSample ? ['sample'] : []), ...families, ...tags])];
  const end = endOf(entry);
  return {
    ...commonProperties('indicator', entry),
    name: value,
    description: description || undefined,
    indicator_types: ['malicious-activity'],
    pattern: patternOf(entry.content),
    pattern_type: 'stix',
    valid_from: timestampOf(firstSeen),
    valid_until: end === undefined ? undefined : timestampOf(end),
    confidence,
    // STIX forbids an empty list.
    ...(labels.length > 0 && { labels }),
    ...(sources.length > 0 && { external_references: creditsOf(sources) }),
    ...(tags.some((tag) => /^tlp:\s?green/i.test(tag)) && { object_marking_refs: [TLP_GREEN] }),
  };
}
