import { hash } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import { hostOf, type ThreatIndicator } from '#core/threats/indicator.ts';
import { coversSharedHost, isSharedHost } from '#core/threats/shared-hosts.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { isAllowedAddress } from '#platform/net/address-guard.ts';
import { PASSWORD_MASK } from '#shared/catalog/credentials.ts';
import type { BlocklistName } from '#shared/catalog/exchange.ts';
import type { ThreatType } from '#shared/catalog/threats.ts';
import type { Statement } from '../journal/publish.ts';

export const LINE_KEY_LENGTH = 100;

/** No network uses these, so listing one does no harm. */
const DOCUMENTATION_NETWORKS = ['192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24', '2001:db8::/32'];
const PRIVATE_NAME = /\.(local|localhost|localdomain|internal|lan|home\.arpa)$/;
const HASH_NAMES = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'];
const EMPTY_FILE = HASH_NAMES.map((name) => hash(name, ''));
const BLOCKLISTS: Partial<Record<ThreatType, BlocklistName>> = {
  ip: 'ips',
  domain: 'domains',
  url: 'urls',
  hash: 'hashes',
};

/** An indicator as it is passed on. Any change makes a new version, so it does not say when it was last seen. */
export interface SharedIndicator extends ThreatIndicator {
  firstSeen: number;
  validUntil?: number;
  families: string[];
  tags: string[];
  description?: string;
  confidence?: number;
  sources: { name: string; url: string | null }[];
  isSample: boolean;
}

export const subjectOf = ({ type, value }: ThreatIndicator): string => digest(type, value);

export const hashNameOf = (value: string): string =>
  HASH_NAMES[EMPTY_FILE.findIndex(({ length }) => length === value.length)] ?? 'sha256';

export const portOf = ({ value }: ThreatIndicator): string | undefined => /^(?:[\d.]+|\[.+\]):(\d+)$/.exec(value)?.[1];

/** Whether a tool that acted on it would stop more than the threat. */
function isUnsafe(indicator: ThreatIndicator): boolean {
  const { type, value } = indicator;
  const host = hostOf(indicator);
  if (!host) return type === 'hash' && EMPTY_FILE.includes(value);
  if (ipaddr.isValid(host)) return !isAllowedAddress(host, DOCUMENTATION_NETWORKS);
  if (PRIVATE_NAME.test(host)) return true;
  if (type === 'domain') return coversSharedHost(host);
  // A fragment is never sent, so to a firewall such a link is the front page.
  const url = URL.parse(value);
  return url?.pathname === '/' && !url.search && isSharedHost(host);
}

/** A firewall's list of addresses has no ports. */
export const lineOf = (indicator: ThreatIndicator): string =>
  (indicator.type === 'ip' && hostOf(indicator)) || indicator.value;

/** The line itself where it fits the index, so that a list is sorted and is mostly read from there. */
export function lineKeyOf(line: string): string {
  if (line.length < LINE_KEY_LENGTH && /^[!-~]+$/.test(line)) return line;
  return (
    line
      .replace(/[^!-~]/g, '')
      .slice(0, LINE_KEY_LENGTH - 32)
      .padEnd(LINE_KEY_LENGTH - 32, '~') + digest(line)
  );
}

export function statementOf(indicator: SharedIndicator, isActive: boolean): Statement<ThreatIndicator> {
  const { type, value, isSample } = indicator;
  const subject = subjectOf(indicator);
  if (isUnsafe(indicator)) return { subject, standing: 'unsafe', content: { type, value } };
  if (!isActive) return { subject, standing: 'inactive', content: indicator };
  // A list cannot label a sample, and a masked link matches no request.
  const list = isSample || value.includes(PASSWORD_MASK) ? undefined : BLOCKLISTS[type];
  return { subject, standing: list ?? 'active', lineKey: list && lineKeyOf(lineOf(indicator)), content: indicator };
}
