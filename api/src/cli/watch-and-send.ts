import { sendPending } from '#core/delivery/send.ts';
import type { Context } from '#platform/context.ts';
import { followArrivals } from '../features/arrivals.ts';
import { notice } from './terminal.ts';

/** What follows any change made from the command line. A message that fails waits for the server to try it again. */
export async function watchAndSend(context: Context, signal?: AbortSignal): Promise<void> {
  await followArrivals(context, signal);
  const { failed } = await sendPending(context);
  if (failed > 0) notice(`${failed} message(s) could not be sent, and will be tried again`);
}
