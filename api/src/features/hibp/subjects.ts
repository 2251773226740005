import { setImmediate } from 'node:timers/promises';
import { type Scope, verifiedDomainOf } from '#core/access/scope.ts';
import { loginHashOf } from '#core/intel/credential.ts';
import {
  findCredentials,
  type HostFilter,
  type IndexWalk,
  matchesHosts,
  type StoredCredential,
  walksOver,
} from '#core/intel/credential-reader.ts';
import type { Dataset } from '#core/intel/datasets.ts';
import { domainKey, domainRange, exactRange } from '#core/intel/host-keys.ts';
import { refuse } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { allOf, sql } from '#platform/db/sql.ts';
import { normaliseDomain } from '#shared/indicators/domain.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';

const BATCH = 2000;

/** What a path asks about. */
export interface Subject {
  domain: string;
  hosts: HostFilter;
  email?: string;
}

/** Without subdomains, whose aliases would be taken for this domain's. */
export const mailboxesAt = (domain: string): HostFilter => ({ emails: [exactRange(domainKey(domain))], sites: [] });

function domainIn(text: string): string {
  const domain = normaliseDomain(text);
  if (!domain) throw refuse(400, 'hibp_domain');
  return domain;
}

export function account(text: string): Subject {
  const email = normaliseEmail(text.trim());
  if (!email) throw refuse(400, 'hibp_account');
  const domain = domainOfEmail(email);
  return { email, domain, hosts: mailboxesAt(domain) };
}

export function emailDomain(text: string): Subject {
  const domain = domainIn(text);
  return { domain, hosts: mailboxesAt(domain) };
}

export function websiteDomain(text: string): Subject {
  const domain = domainIn(text);
  return { domain, hosts: { emails: [], sites: [domainRange(domain)] } };
}

export const isWhollyInScope = ({ domain }: Subject, scope: Scope): boolean => Boolean(verifiedDomainOf(scope, domain));

/** The subject's in-scope credentials whose login is an address, a batch at a time. */
export async function* credentialsOf(
  { corpus, vault }: Context,
  { email, hosts }: Subject,
  scope: Scope,
  datasets: Dataset[],
): AsyncGenerator<StoredCredential> {
  const walks: IndexWalk[] = email
    ? [{ index: 'credentials_by_login', condition: sql`login_hash = ${loginHashOf(vault, email)}` }]
    : await walksOver(corpus, hosts);
  const matches = [matchesHosts(scope), matchesHosts(hosts), sql`dataset_id IN (${datasets.map(({ id }) => id)})`];
  for (let after = 0; ; await setImmediate()) {
    const where = allOf([sql`id > ${after}`, ...matches]);
    const rows = await findCredentials(corpus, walks, { where, order: 'ASC', limit: BATCH });
    yield* rows.filter(({ login, emailKey }) => emailKey !== null && (!email || login === email));
    if (rows.length < BATCH) return;
    after = rows.at(-1)?.id ?? after;
  }
}
