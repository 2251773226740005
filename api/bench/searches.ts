import assert from 'node:assert/strict';
import { SEARCH_PAGE_SIZE, search } from '#shared/contract/search.ts';
import { ripgrep } from './baselines.ts';
import { domainOfRank } from './generate.ts';
import { percentile, timed, timesOf } from './measure.ts';

const ROUNDS = 300;
const WARM_UP_ROUNDS = 100;
const RIPGREP_ROUNDS = 20;

/** The organisation's own, from the largest of all to one a thousand places down. */
export const searchedDomains = [1, 10, 100, 1000].map(domainOfRank);

export const questionOf = (type, query) => ({ segment: 'combo-binder', type, query, consent: true });

/** Times each kind of search, in turns so that they share the machine's moods. */
export async function measureSearches(call, { rows, emails }) {
  const [largest, small] = [searchedDomains[0], searchedDomains.at(-1)];
  const kinds = {
    email: (round) => questionOf('email', emails[round % emails.length]),
    domain: (round) => questionOf('domain', searchedDomains[round % searchedDomains.length]),
    largest: () => questionOf('domain', largest),
    small: () => questionOf('domain', small),
    // A cursor is the id of the last row shown. Each is new, so each page is charged.
    deep: (round) => ({ ...questionOf('domain', largest), cursor: String(Math.floor(rows / 20) + round) }),
  };
  const [times, totals] = [{}, {}];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    for (const [kind, question] of Object.entries(kinds)) {
      const { result, time } = await timed(() => call(search, question(round)));
      assert.ok(result.total > 0 && result.items.length === Math.min(result.total, SEARCH_PAGE_SIZE), kind);
      totals[kind] = result.total;
      if (round >= WARM_UP_ROUNDS) times[kind] = [...(times[kind] ?? []), time];
    }
  }
  const summaryOf = (kind) => ({
    median: percentile(times[kind], 0.5),
    p95: percentile(times[kind], 0.95),
    total: totals[kind],
  });
  return Object.fromEntries(Object.keys(kinds).map((kind) => [kind, summaryOf(kind)]));
}

/** Median times, with the list in the page cache. */
export async function measureRipgrep({ listPath, emails }) {
  const medianFor = async (queries) => {
    const rounds = Array.from({ length: RIPGREP_ROUNDS }, (_, round) => queries[round % queries.length]);
    return percentile(await timesOf(rounds, (query) => ripgrep(query, listPath)), 0.5);
  };
  return { email: await medianFor(emails), domain: await medianFor(searchedDomains) };
}
