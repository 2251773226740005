import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { claims } from '#core/access/claims.ts';
import { users } from '#core/access/users.ts';
import { StatusError } from '#core/ingest/download.ts';
import type { FeedDefinition, FetchTools } from '#core/ingest/feed-definition.ts';
import type { Database } from '#platform/db/database.ts';
import { chunksOf } from '#platform/db/sql.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { ExplainedError } from '#platform/errors.ts';
import { isUnder } from '#shared/indicators/domain.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';

const MAX_ANSWER = 64 * 2 ** 20;
const ACCOUNTS_IN_A_ROW = 5000;

const namedBreaches = z.array(z.looseObject({ Name: z.string() }));
const breachesByAlias = z.record(z.string(), z.array(z.string()));

type Exposure = { email: string; breach: string };

const hasStatus = (error: unknown, status: number): boolean => error instanceof StatusError && error.status === status;

/** Each with the organisations that have proved it theirs. */
async function verifiedDomains(db: Database): Promise<Map<string, { organisationId: number }[]>> {
  const where = { organisationId: ANY_ORGANISATION, kind: 'domain', status: 'verified', method: ['dns', 'operator'] };
  return Map.groupBy(await claims(db).findAll({ where, order: ['id'] }), (claim) => claim.value);
}

/** Resolves to undefined for "404", which means "in no breach". */
async function ask<Answer>(
  { url, key = '', download }: FetchTools,
  path: string,
  schema: z.ZodType<Answer>,
): Promise<Answer | undefined> {
  const options = { isMissingEmpty: true, maxBytes: MAX_ANSWER };
  const file = await download(`${url.replace(/\/$/, '')}/${path}`, { 'hibp-api-key': key }, options);
  if (!file) return undefined;
  const text = await readFile(file.path, 'utf8');
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new ExplainedError('the answer is not the JSON that was expected');
  }
}

async function lookUpDomain(tools: FetchTools, domain: string): Promise<Exposure[]> {
  const aliases = await ask(tools, `breacheddomain/${domain}`, breachesByAlias);
  return Object.entries(aliases ?? {}).flatMap(([alias, names]) => {
    const email = normaliseEmail(`${alias}@${domain}`);
    return email ? names.map((breach) => ({ email, breach })) : [];
  });
}

async function lookUpMembers(tools: FetchTools, domain: string, organisationId: number[]): Promise<Exposure[]> {
  const members = await users(tools.context.db).findAll({ where: { organisationId, state: 'active' }, order: ['id'] });
  const exposures: Exposure[] = [];
  for (const { email } of members.filter((member) => isUnder(domainOfEmail(member.email), domain))) {
    const found = await ask(tools, `breachedaccount/${encodeURIComponent(email)}`, namedBreaches).catch((error) => {
      if (hasStatus(error, 401) || hasStatus(error, 403)) throw error;
      return tools.skip(`a member at ${domain}`, error);
    });
    for (const { Name } of found ?? []) exposures.push({ email, breach: Name });
  }
  return exposures;
}

export const lookUpAccounts: FeedDefinition['fetch'] = async function* (tools) {
  const domains = await verifiedDomains(tools.context.db);
  if (domains.size === 0) return;
  const breaches = await ask(tools, 'breaches', namedBreaches);
  if (!breaches) throw new ExplainedError('there is no catalogue of breaches at this address');
  const catalogue = new Map(breaches.map((breach) => [breach.Name, breach]));

  for (const [domain, owners] of domains) {
    try {
      const exposures = await lookUpDomain(tools, domain).catch((error) => {
        // The domain is not on the key's dashboard, but single addresses can still be asked about.
        if (!hasStatus(error, 403)) throw error;
        return lookUpMembers(
          tools,
          domain,
          owners.map((owner) => owner.organisationId),
        );
      });
      const rows: object[] = [];
      for (const [name, found] of Map.groupBy(exposures, ({ breach }) => breach)) {
        const [entry, emails] = [catalogue.get(name), found.map(({ email }) => email)];
        if (entry) for (const Accounts of chunksOf(emails, ACCOUNTS_IN_A_ROW)) rows.push({ ...entry, Accounts });
        else await tools.skip(`${name} at ${domain}`, new ExplainedError('the breach is not in the catalogue'));
      }
      yield { path: await tools.save(JSON.stringify(rows)), label: domain, cursor: {} };
    } catch (error) {
      if (hasStatus(error, 401)) throw new ExplainedError('the publisher refused the key (HTTP 401)');
      await tools.skip(domain, error);
    }
  }
};
