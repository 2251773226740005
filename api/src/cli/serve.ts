import { once } from 'node:events';
import { createServer } from 'node:http';
import { createApp } from '#http/app.ts';
import { tidyHourly } from '#platform/cluster/tidy.ts';
import { readSettings } from '#platform/config/settings.ts';
import { type Context, openContext } from '#platform/context.ts';
import { codeOf, ExplainedError, messageOf } from '#platform/errors.ts';
import { HOUR, SECOND } from '#platform/time.ts';
import { getReadiness } from '#shared/contract/system.ts';
import { jobs, mounts, routes } from '../features/registry.ts';
import { issueSetupLink } from '../features/setup/setup-link.ts';
import { print, stopSignal, untilAborted } from './terminal.ts';
import { superviseWorker } from './worker-supervisor.ts';

const PATIENCE_FOR_REQUESTS = 5 * SECOND;

type Part = 'site' | 'api' | 'worker';

function servedBy(only: Part | undefined): Parameters<typeof createApp>[1] {
  if (only === 'site') return { routes: [], site: true };
  if (only === 'worker') return { routes: routes.filter(({ endpoint }) => endpoint === getReadiness), site: false };
  return { routes, mounts, site: !only };
}

/** Resolves, once listening, to a function that stops the server after the requests in progress. */
async function listen(context: Context, only: Part | undefined, port: number): Promise<() => Promise<void>> {
  const { host } = context.settings;
  const app = await createApp(context, servedBy(only));
  // A large upload takes longer than Node's five minutes.
  const server = createServer({ requestTimeout: HOUR }, app).listen(port, host);
  await once(server, 'listening').catch((error) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    const setting = only === 'worker' ? 'RONDA_WORKER_PORT' : 'PORT';
    throw new ExplainedError(`cannot listen on ${host}:${port}: ${cause}. Set ${setting} or HOST.`);
  });
  return async () => {
    const closingIdle = setInterval(() => server.closeIdleConnections(), 50);
    const deadline = setTimeout(() => server.closeAllConnections(), PATIENCE_FOR_REQUESTS);
    await once(server.close(), 'close');
    clearInterval(closingIdle);
    clearTimeout(deadline);
  };
}

/** Runs until `signal` aborts. `greeting` is printed under the address. */
export async function serve(context: Context, signal: AbortSignal, only?: Part, greeting = ''): Promise<void> {
  const stops = only === 'site' ? [] : [tidyHourly(context)];
  const { port, workerPort } = context.settings;
  if (only === 'worker') {
    if (workerPort) stops.push(await listen(context, only, workerPort));
    await context.queue.work(context, jobs);
    stops.push(() => context.queue.stop());
    await print('Ronda is running background jobs\n');
  } else {
    stops.push(await listen(context, only, port));
    if (!only) stops.push(superviseWorker(context));
    const setupLink = only === 'site' ? undefined : await issueSetupLink(context);
    const invitation = setupLink ? `Set it up with this link, which works once:\n  ${setupLink}\n` : '';
    await print(`Ronda is running at ${context.settings.publicUrl}\n${invitation}${greeting}`);
  }
  await untilAborted(signal);
  await Promise.all(stops.map((stop) => stop()));
  context.log.info('stopped');
}

export async function serveCommand({ only }: { only?: Part }): Promise<void> {
  const signal = stopSignal();
  await using context = await openContext(readSettings());
  await serve(context, signal, only);
}
