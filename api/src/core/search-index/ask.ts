import type { Context } from '#platform/context.ts';
import type { Phrases } from '#platform/db/text-index.ts';
import { type OpenSearch, OpenSearchError } from '#platform/net/opensearch.ts';
import { SECOND } from '#platform/time.ts';
import { indexOf, readStep, type Subject } from './indexes.ts';

/** So that a server which hangs delays one search in a while, not each. */
const REST = 15 * SECOND;

const restingUntil = new WeakMap<OpenSearch, number>();

interface Answer {
  hits: { total?: { value: number }; hits: { sort: number[] }[] };
  aggregations?: Record<string, { value: number | null }>;
}

export function phraseQuery({ wanted, unwanted }: Phrases): object {
  const clause = (terms: string[]): object => ({ match_phrase: { terms: terms.join(' ') } });
  return { bool: { filter: wanted.map(clause), must_not: unwanted.map(clause) } };
}

/** Undefined unless OpenSearch is set, up, and holds all that the database does. The database then answers. */
export async function askIndex(
  { corpus, log, openSearch: server }: Context,
  subject: Subject,
  body: object,
): Promise<Answer | undefined> {
  if (!server || Date.now() < (restingUntil.get(server) ?? 0)) return undefined;
  const index = await indexOf(corpus, subject, 'live');
  if (!index || index.isBehind) return undefined;
  const request = {
    index: index.name,
    body: { ...body, stored_fields: '_none_' },
    allow_partial_search_results: false,
  };
  try {
    const [answer, step] = await Promise.all([
      server.ask((client) => client.search(request, { requestTimeout: server.patience })),
      readStep(server, index.name, server.patience),
    ]);
    return step === index.step && !answer.timed_out ? (answer as unknown as Answer) : undefined;
  } catch (error) {
    if (!(error instanceof OpenSearchError)) throw error;
    if (!error.status) restingUntil.set(server, Date.now() + REST);
    log.warn({ cause: error.message }, 'searching the database in place of OpenSearch');
    return undefined;
  }
}
