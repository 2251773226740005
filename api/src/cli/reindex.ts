import { buildIndex } from '#core/search-index/build.ts';
import { subjects } from '#core/search-index/subjects.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { ExplainedError } from '#platform/errors.ts';
import { notice, print, stopSignal } from './terminal.ts';

const ROWS_BETWEEN_NOTICES = 100_000;

export async function reindexCommand(): Promise<void> {
  const signal = stopSignal();
  await using context = await openContext(readSettings());
  if (!context.openSearch)
    throw new ExplainedError("OPENSEARCH_URL is not set. The database's own index is always current");
  for (const subject of subjects) {
    let copied = 0;
    const onCopied = (count: number): void => {
      copied += count;
      if (copied % ROWS_BETWEEN_NOTICES < count) notice(`${subject.label}: ${copied} so far`);
    };
    if (!(await buildIndex(context, context.openSearch, subject, { signal, isForced: true, onCopied })))
      throw new ExplainedError(
        `another process is building the index of ${subject.label}; try again when it has ended`,
      );
    await print(`${subject.label}: ${copied} indexed\n`);
  }
}
