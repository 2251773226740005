import { type Request, Router } from 'express';
import type { Context } from '#platform/context.ts';
import { normaliseDomain } from '#shared/indicators/domain.ts';
import type { BreachModel } from './breach-model.ts';
import { type Hit, type LookUp, lookUpRoute } from './look-up.ts';
import { flagIn, siteFilterIn } from './query.ts';
import { account, emailDomain, websiteDomain } from './subjects.ts';

type ValueOf = (hit: Hit) => string;

const breachName: ValueOf = ({ breach }) => breach.Name;
const address: ValueOf = ({ credential }) => credential.login;

/** An app or an IP address is no website domain, but to drop it would hide an infection. */
const site: ValueOf = ({ credential: { url } }) => {
  const host = url?.replace(/^[\w+.-]+:\/\//, '').replace(/(:\d+)?(\/.*)?$/s, '');
  return host ? (normaliseDomain(host) ?? host) : 'unknown.invalid';
};

function listOf(valueIn: ValueOf): LookUp['gather'] {
  return async (hits) => {
    const values = new Set<string>();
    for await (const hit of hits) values.add(valueIn(hit));
    return [...values].sort();
  };
}

function byAlias(valueIn: ValueOf): LookUp['gather'] {
  return async (hits) => {
    const aliases = new Map<string, Set<string>>();
    for await (const hit of hits) {
      const alias = hit.credential.login.replace(/@[^@]*$/, '');
      aliases.set(alias, (aliases.get(alias) ?? new Set()).add(valueIn(hit)));
    }
    return Object.fromEntries([...aliases].map(([alias, values]) => [alias, [...values].sort()]));
  };
}

async function breachesOfAccount(hits: AsyncIterable<Hit>, request: Request): Promise<Partial<BreachModel>[]> {
  const isTruncated = flagIn(request, 'truncateResponse') ?? true;
  const includesUnverified = flagIn(request, 'includeUnverified') ?? true;
  const isOfSite = siteFilterIn(request);
  const breaches = new Set<BreachModel>();
  for await (const { breach } of hits) breaches.add(breach);
  return [...breaches]
    .filter((breach) => isOfSite(breach) && (includesUnverified || breach.IsVerified))
    .map((breach) => (isTruncated ? { Name: breach.Name } : breach));
}

const lookUps: Record<string, LookUp> = {
  breachedaccount: { subject: account, gather: breachesOfAccount },
  breacheddomain: { subject: emailDomain, gather: byAlias(breachName) },
  stealerlogsbyemail: { subject: account, isOfStealerLogs: true, gather: listOf(site) },
  stealerlogsbyemaildomain: { subject: emailDomain, isOfStealerLogs: true, gather: byAlias(site) },
  stealerlogsbywebsitedomain: { subject: websiteDomain, isOfStealerLogs: true, gather: listOf(address) },
};

export function searchRoutes(context: Context): Router {
  const router = Router();
  for (const [name, lookUp] of Object.entries(lookUps)) router.get(`/${name}/:subject`, lookUpRoute(context, lookUp));
  return router;
}
