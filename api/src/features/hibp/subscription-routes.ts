import { type Request, Router } from 'express';
import { loadScope } from '#core/access/scope.ts';
import { matchesHosts, selectIds, walksOver } from '#core/intel/credential-reader.ts';
import { quotas, requestsOf } from '#core/quota/quota.ts';
import { refuse } from '#core/refusal.ts';
import { admitKey } from '#http/admit.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { ALWAYS, allOf, type Sql, sql } from '#platform/db/sql.ts';
import { toSeconds } from './breach-model.ts';
import { loadCatalogue } from './catalogue.ts';
import { answer, keyIn } from './protocol.ts';
import { mailboxesAt } from './subjects.ts';

/** Clients parse the end of a subscription as a date, so one with no end gets this. */
const NO_END = Date.UTC(9999, 0);

async function countMailboxes(corpus: Database, domain: string, conditions: Sql[]): Promise<number> {
  const hosts = mailboxesAt(domain);
  // One host has one family, and so one walk.
  const [walk] = await walksOver(corpus, hosts);
  if (!walk) return 0;
  const ids = selectIds(corpus, walk, allOf([matchesHosts(hosts), ...conditions]));
  return corpus.selectNumber(sql`SELECT COUNT(DISTINCT login_hash) FROM credentials WHERE id IN (${ids})`);
}

export function subscriptionRoutes(context: Context): Router {
  const { db, corpus } = context;

  async function subscribedDomains(request: Request): Promise<object[]> {
    const { organisationId } = await admitKey(context, request, keyIn(request), 'search');
    const { datasets, byRecord } = await loadCatalogue(context);
    const quota = await quotas(db).findOne({ where: { organisationId } });
    const isFed = datasets.some(({ size }) => size > 0);
    const isPassedOn = sql`dataset_id IN (${datasets.map(({ id }) => id)})`;
    const spam = [...byRecord].filter(([, { breach }]) => breach.IsSpamList).map(([id]) => id);
    const isNoSpam = spam.length > 0 ? sql`COALESCE(record_id, 0) NOT IN (${spam})` : ALWAYS;
    const domains: object[] = [];
    for (const { value } of (await loadScope(db, organisationId)).emails) {
      domains.push({
        DomainName: value,
        PwnCount: isFed ? await countMailboxes(corpus, value, [isPassedOn]) : null,
        PwnCountExcludingSpamLists: isFed ? await countMailboxes(corpus, value, [isPassedOn, isNoSpam]) : null,
        PwnCountExcludingSpamListsAtLastSubscriptionRenewal: null,
        NextSubscriptionRenewal: quota?.expiresAt ? toSeconds(quota.expiresAt) : null,
      });
    }
    return domains;
  }

  async function status(request: Request): Promise<object> {
    const { organisationId, apiKey } = await admitKey(context, request, keyIn(request));
    const quota = await quotas(db).findOne({
      where: { organisationId },
      rejectOnEmpty: refuse(403, 'license_expired'),
    });
    const ends = [quota.expiresAt, apiKey?.expiresAt].map((end) => end?.getTime() ?? NO_END);
    return {
      SubscriptionName: 'Ronda',
      Description: `Requests left: ${requestsOf(quota).remaining ?? 'unlimited'}`,
      SubscribedUntil: toSeconds(Math.min(...ends)),
      Rpm: apiKey?.requestsPerMinute,
      DomainSearchMaxBreachedAccounts: null,
      IncludesStealerLogs: true,
    };
  }

  return Router().get('/subscribeddomains', answer(subscribedDomains)).get('/subscription/status', answer(status));
}
