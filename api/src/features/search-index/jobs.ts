import { buildIndex } from '#core/search-index/build.ts';
import type { Subject } from '#core/search-index/indexes.ts';
import { forgetAbandonedIndexes, keepInStep } from '#core/search-index/keep-in-step.ts';
import { subjects } from '#core/search-index/subjects.ts';
import type { Context } from '#platform/context.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { type OpenSearch, OpenSearchError } from '#platform/net/opensearch.ts';
import { SECOND } from '#platform/time.ts';

/** Side by side, so that a long import of one holds up no other. What OpenSearch does not take waits for the next run. */
async function forEachSubject(
  { openSearch, log }: Context,
  work: (server: OpenSearch, subject: Subject) => Promise<unknown>,
): Promise<void> {
  if (!openSearch) return;
  const outcomes = await Promise.allSettled(subjects.map((subject) => work(openSearch, subject)));
  const failures = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
  for (const failure of failures) if (!(failure instanceof OpenSearchError)) throw failure;
  if (failures[0]) log.warn({ cause: failures[0].message }, 'OpenSearch is not up to date');
}

export const buildIndexesJob: JobKind<Context> = {
  name: 'build search indexes',
  every: 30 * SECOND,
  run: (context, { signal }) =>
    context.openSearch
      ? forEachSubject(context, (server, subject) => buildIndex(context, server, subject, { signal }))
      : forgetAbandonedIndexes(context),
};

export const updateIndexesJob: JobKind<Context> = {
  name: 'update search indexes',
  every: 5 * SECOND,
  run: (context, { signal }) =>
    forEachSubject(context, (server, subject) => keepInStep(context, server, subject, signal)),
};
