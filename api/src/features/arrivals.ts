import { runWatches } from '#core/watches/run-watches.ts';
import type { Context } from '#platform/context.ts';
import { notifySubscribers } from './checker/notify.ts';

/**
 * Runs, for a command, everything that the server's jobs would do about new data. It is apart from the registry, so
 * that an import does not wait for every feature to load.
 */
export async function followArrivals(context: Context, signal?: AbortSignal, { isUrgent = false } = {}): Promise<void> {
  await runWatches(context, signal, { isUrgent });
  await notifySubscribers(context, signal);
}
