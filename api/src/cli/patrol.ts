import { queueDueDigests } from '#core/delivery/announce.ts';
import { sendPending } from '#core/delivery/send.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { ExplainedError } from '#platform/errors.ts';
import { followArrivals } from '../features/arrivals.ts';
import { features } from '../features/registry.ts';
import { notice, print, stopSignal } from './terminal.ts';

export async function patrolCommand(): Promise<void> {
  const signal = stopSignal();
  await using context = await openContext(readSettings());
  for (const feature of features) await feature.patrolNow?.(context, signal);
  await followArrivals(context, signal, { isUrgent: true });
  await queueDueDigests(context);
  const { sent, failed } = await sendPending(context, { evenIfPostponed: true });
  await print(`Watches are up to date; ${sent} message(s) sent\n`);
  if (!(await context.outbox.canSend())) notice('No mail server is set, so mail waits in the outbox');
  if (failed > 0)
    throw new ExplainedError(`${failed} message(s) could not be sent; the log above or the delivery log says why`);
}
