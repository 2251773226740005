import { domainToUnicode } from 'node:url';
import { digest } from '#platform/crypto/tokens.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type {
  DnsState,
  LookalikeOrigin,
  Resemblance,
  TakedownStatus,
  Technique,
  TrackedFact,
} from '#shared/catalog/brand.ts';
import type { Contacts, HomePage, LoggedCertificate, LookalikeRecords, Takedown } from '#shared/contract/brand.ts';
import { withoutWww } from '#shared/indicators/domain.ts';

export interface LookalikeFields extends Record<TrackedFact, boolean | null> {
  id: number;
  organisationId: number;
  fingerprint: string;
  subject: string;
  unicode: string | null;
  /** What is looked up. Null when the subject is a link. */
  host: string | null;
  brand: string;
  origin: LookalikeOrigin;
  resemblance: Technique | Resemblance;
  isStrong: boolean;
  isSample: boolean;
  /** It is allowed, or the organisation's own, or its brand is no longer protected. */
  isIgnored: boolean;
  isListed: boolean;
  /** Only sources whose terms forbid passing it on have listed it. */
  isRestricted: boolean;
  dnsState: DnsState;
  /** All its name servers are under the organisation's domains. */
  hasOwnServers: boolean;
  records: LookalikeRecords | null;
  page: HomePage | null;
  certificate: LoggedCertificate | null;
  contacts: Contacts | null;
  takedown: Takedown | null;
  takedownStatus: TakedownStatus | null;
  score: number;
  /** The feeds' reports up to this one have been raised, so reading them again is not news. */
  lastReportId: number;
  checkedAt: Date | null;
  nextCheckAt: Date;
  createdAt: Date;
}
export type Lookalike = Row<LookalikeFields>;
export type UnsavedLookalike = Omit<LookalikeFields, 'id' | 'createdAt'>;

export const lookalikes = organisationTable<Lookalike>('lookalikes', {
  id: column.id(),
  fingerprint: column.text(),
  subject: column.text(),
  unicode: column.text(),
  host: column.text(),
  brand: column.text(),
  origin: column.text(),
  resemblance: column.text(),
  isStrong: column.flag(),
  isSample: column.flag(),
  isIgnored: column.flag(),
  isRestricted: column.flag(),
  dnsState: column.text(),
  isListed: column.flag(),
  isRegistered: column.flag(),
  hasAddress: column.flag(),
  hasMail: column.flag(),
  servesSite: column.flag(),
  asksForPassword: column.flag(),
  hasOwnServers: column.flag(),
  records: column.json(),
  page: column.json(),
  certificate: column.json(),
  contacts: column.json(),
  takedown: column.json(),
  takedownStatus: column.text(),
  score: column.number(),
  lastReportId: column.number(),
  checkedAt: column.time(),
  nextCheckAt: column.time(),
  createdAt: column.createdAt(),
});

/** It is known only from sources whose terms forbid passing it on. */
export const isWhollyRestricted = ({ origin, isRestricted }: UnsavedLookalike): boolean =>
  origin === 'feed' && isRestricted;

export type Discovery = Pick<LookalikeFields, 'organisationId' | 'brand' | 'origin' | 'resemblance' | 'isStrong'> & {
  isSample?: boolean;
} & ({ host: string } | { host: null; link: string });

/** A lookalike of which nothing has been checked. */
export function unchecked(found: Discovery): UnsavedLookalike {
  const { organisationId, host, brand, origin, resemblance, isStrong, isSample = false } = found;
  const subject = found.host === null ? found.link : withoutWww(found.host);
  return {
    ...{ organisationId, subject, host, brand, origin, resemblance, isStrong, isSample },
    fingerprint: digest(isSample, subject),
    unicode: (host?.includes('xn--') && domainToUnicode(subject)) || null,
    dnsState: 'unchecked',
    ...{ isIgnored: false, isListed: false, isRestricted: false, hasOwnServers: false },
    ...{ isRegistered: null, hasAddress: null, hasMail: null, servesSite: null, asksForPassword: null },
    ...{ records: null, page: null, certificate: null, contacts: null, takedown: null, takedownStatus: null },
    score: 0,
    lastReportId: 0,
    checkedAt: null,
    nextCheckAt: new Date(),
  };
}
