import type { Request, RequestHandler } from 'express';
import type { Member } from '#core/access/member.ts';
import { loadScope } from '#core/access/scope.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { coverageOf } from '#core/intel/coverage.ts';
import type { StoredCredential } from '#core/intel/credential-reader.ts';
import { runPaidAction } from '#core/quota/paid-action.ts';
import { refuse } from '#core/refusal.ts';
import { admitKey } from '#http/admit.ts';
import type { Context } from '#platform/context.ts';
import type { BreachModel } from './breach-model.ts';
import { loadCatalogue } from './catalogue.ts';
import { answer, keyIn } from './protocol.ts';
import { credentialsOf, isWhollyInScope, type Subject } from './subjects.ts';

export interface Hit {
  credential: StoredCredential;
  breach: BreachModel;
}

export interface LookUp {
  subject(text: string): Subject;
  isOfStealerLogs?: boolean;
  /** A list or a map, which is empty when there is no result. */
  gather(hits: AsyncIterable<Hit>, request: Request): Promise<object>;
}

async function search(
  context: Context,
  member: Member,
  request: Request,
  { subject: subjectIn, isOfStealerLogs, gather }: LookUp,
): Promise<{ body: object | undefined; failingSources: number }> {
  const subject = subjectIn(String(request.params.subject));
  const scope = await loadScope(context.db, member.organisationId);
  const isInScope = isWhollyInScope(subject, scope);
  // An outside address can still be a customer's, with logins on the organisation's own sites.
  if (!isInScope && !subject.email) throw refuse(403, 'outside_scope');

  const { byRecord, byDataset, datasets: all } = await loadCatalogue(context);
  const datasets = all.filter(({ kind }) => !isOfStealerLogs || kind === 'stealer');
  async function* hits(): AsyncGenerator<Hit> {
    for await (const credential of credentialsOf(context, subject, scope, datasets)) {
      const entry = byRecord.get(credential.recordId) ?? byDataset.get(credential.datasetId);
      if (entry) yield { credential, breach: entry.breach };
    }
  }
  const body = await gather(hits(), request);
  const count = Object.keys(body).length;

  // Clients read 404 as "not breached", so every other reason for an empty answer is a failure.
  const { outcome, failingSources } = coverageOf(datasets, count > 0);
  if (count === 0 && !isInScope) throw refuse(403, 'outside_scope');
  if (outcome === 'no_source') throw refuse(503, 'no_source');
  if (outcome === 'source_failing') throw refuse(503, 'source_failing', { sources: failingSources.join(', ') });
  if (count > 0 && !subject.email)
    await recordActivity(context.db, member, 'domainListed', { domain: subject.domain, total: count });
  return { body: count > 0 ? body : undefined, failingSources: failingSources.length };
}

/** A route that searches credentials. "Nothing found" is an answer, and is paid for; a failure is not. */
export function lookUpRoute(context: Context, lookUp: LookUp): RequestHandler {
  return answer(async (request, response) => {
    const member = await admitKey(context, request, keyIn(request), 'search');
    const purchase = {
      action: 'search',
      request: request.url,
      idempotencyKey: request.get('idempotency-key'),
    } as const;
    const { body, failingSources } = await runPaidAction(context, member, purchase, () =>
      search(context, member, request, lookUp),
    );
    if (!body) throw refuse(404, 'nothing_found');
    if (failingSources > 0) response.set('Ronda-Failing-Sources', String(failingSources));
    return body;
  });
}
