import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '#platform/context.ts';
import { messageOf } from '#platform/errors.ts';
import { scratchFile } from '#platform/files/scratch.ts';
import { download, StatusError } from './download.ts';
import type { FeedDefinition, FetchTools } from './feed-definition.ts';
import type { FeedSettings } from './feeds.ts';
import { hideKeys } from './hide-keys.ts';
import type { ImportRun } from './import-run.ts';

interface OpenTools extends AsyncDisposable {
  tools: FetchTools;
  /** Why each target was skipped. */
  skipped: Map<string, unknown>;
}

export function openFetchTools(
  context: Context,
  { requestGap = 0, throttledStatuses, url: publisher }: FeedDefinition,
  { url, key, targets }: FeedSettings,
  run: ImportRun,
): OpenTools {
  const { signal } = run;
  const files = new AsyncDisposableStack();
  const newPath = (): string => files.use(scratchFile(context.settings.dataDir)).path;
  const skipped = new Map<string, unknown>();
  const gap = typeof requestGap === 'number' ? requestGap : requestGap(key !== undefined);
  let nextTurn = 0;

  async function pace(): Promise<void> {
    const wait = Math.max(nextTurn - Date.now(), 0);
    nextTurn = Date.now() + wait + gap;
    await sleep(wait, undefined, { signal });
  }

  const tools: FetchTools = {
    url,
    key,
    targets,
    cursor: run.dataset.fetchCursor ?? {},
    signal,
    context,
    pace,
    download: (address, headers, options) =>
      download(context.http, { ...options, url: address, headers, path: newPath(), signal, pace, throttledStatuses }),
    async save(text) {
      const path = newPath();
      await writeFile(path, text, { mode: 0o600 });
      return path;
    },
    async skip(target, error) {
      // A publisher that throttles one request would throttle the next. Listed addresses have publishers of their own.
      if (signal.aborted || (publisher && error instanceof StatusError && error.isThrottled)) throw error;
      skipped.set(target, error);
      const [file, field] = [hideKeys(target, key), hideKeys(messageOf(error), key)];
      await run.reject({ file, position: 0, reason: 'not_fetched', field });
    },
  };
  return { tools, skipped, [Symbol.asyncDispose]: () => files.disposeAsync() };
}
