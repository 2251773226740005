// No label comes from a request or from stored data: each is one of a list in the source.
import { subscribe } from 'node:diagnostics_channel';
import type { Request, Response } from 'express';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { deliveries } from '#core/delivery/deliveries.ts';
import { loadFeedSettings } from '#core/ingest/feeds.ts';
import { datasetIdentity } from '#core/ingest/import-options.ts';
import { datasets } from '#core/intel/datasets.ts';
import { searchIndexStatus } from '#core/search-index/status.ts';
import type { Context } from '#platform/context.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { mails } from '#platform/mail/outbox.ts';
import { SECOND } from '#platform/time.ts';
import { feedSources } from '#sources/registry.ts';
import manifest from '../../../../package.json' with { type: 'json' };
import { diskOf, isReady, jobsState } from './state.ts';

const METHODS = ['GET', 'HEAD', 'POST', 'PATCH', 'DELETE'];

const gauges = {
  build_info: ['The version that answers', 'version'],
  ready: ['1 while the databases answer and are of this version'],
  disk_free_bytes: ["Free space where this process's data folder is"],
  disk_size_bytes: ['The size of that disk'],
  stored: ['What the corpus holds', 'kind'],
  jobs: ['Background jobs', 'state'],
  job_delay_seconds: ['How long the longest-waiting due job has waited'],
  worker_seen_timestamp_seconds: ['When a worker last started or renewed a job'],
  messages: ['Mail and other alerts that are waiting, or were refused in the last 30 days', 'channel', 'status'],
  opensearch_up: ['1 while OpenSearch answers, if it is set'],
  opensearch_waiting: ['Changes that OpenSearch has yet to be sent'],
  feed_failures: ['Downloads that have failed in a row, of each feed that is on', 'feed'],
  feed_success_timestamp_seconds: ['When each feed that is on last succeeded', 'feed'],
} satisfies Record<string, [help: string, ...labels: string[]]>;

type Report = (name: keyof typeof gauges, value: number, ...labels: string[]) => void;

const secondsOf = (time: Date | null | undefined): number => Number(time ?? 0) / SECOND;

async function reportStored(context: Context, report: Report): Promise<void> {
  const { db, corpus } = context;
  const sets = await datasets(corpus).findAll({ attributes: ['kind', 'size'], raw: true });
  for (const kind of ['credentials', 'records']) {
    const own = sets.filter((each) => (each.kind === 'records') === (kind === 'records'));
    report(
      'stored',
      own.reduce((sum, { size }) => sum + Number(size), 0),
      kind,
    );
  }

  const { all, delay, lastSeenAt } = await jobsState(db);
  for (const state of ['running', 'due', 'waiting', 'failed'])
    report('jobs', all.filter((job) => job.state === state).length, state);
  report('job_delay_seconds', delay / SECOND);
  report('worker_seen_timestamp_seconds', secondsOf(lastSeenAt));

  for (const status of ['waiting', 'refused'] as const) {
    report('messages', await mails(db).count({ where: { status } }), 'mail', status);
    const where = { organisationId: ANY_ORGANISATION, status };
    report('messages', await deliveries(db).count({ where }), 'other', status);
  }

  const index = await searchIndexStatus(context);
  if (index) {
    report('opensearch_up', Number(index.state !== 'unreachable'));
    report('opensearch_waiting', index.waiting);
  }

  for (const source of feedSources) {
    const { enabled, failures } = await loadFeedSettings(context, source);
    if (!enabled) continue;
    const dataset = await datasets(corpus).findOne({ where: datasetIdentity(source), attributes: ['lastSuccessAt'] });
    report('feed_failures', failures, source.id);
    report('feed_success_timestamp_seconds', secondsOf(dataset?.lastSuccessAt), source.id);
  }
}

/** From Node's own events, so that a server without metrics runs none of this. */
function timeRequests(registry: Registry, port: number): void {
  const durations = new Histogram({
    name: 'ronda_http_request_duration_seconds',
    help: "Requests that this process has answered, by the route's pattern",
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10],
    registers: [registry],
  });
  subscribe('http.server.request.start', (message) => {
    const { request, response } = message as { request: Request; response: Response };
    if (request.socket.localPort !== port) return;
    const end = durations.startTimer();
    response.once('finish', () => {
      const method = METHODS.includes(request.method) ? request.method : 'other';
      end({
        method,
        route: String(request.route?.path ?? 'other'),
        status: `${Math.floor(response.statusCode / 100)}xx`,
      });
    });
  });
}

export interface Metrics {
  contentType: string;
  scrape(): Promise<string>;
}

export function startMetrics(context: Context): Metrics {
  const ofProcess = new Registry();
  collectDefaultMetrics({ register: ofProcess });
  timeRequests(ofProcess, context.settings.port);

  async function scrape(): Promise<string> {
    // Made anew, so that no figure outlives its feed or its database.
    const registry = new Registry();
    const report: Report = (short, value, ...labels) => {
      const [name, [help, ...labelNames]] = [`ronda_${short}`, gauges[short]];
      const gauge = registry.getSingleMetric(name) ?? new Gauge({ name, help, labelNames, registers: [registry] });
      (gauge as Gauge).labels(...labels).set(value);
    };
    const [{ free, size }, ready] = await Promise.all([diskOf(context.settings.dataDir), isReady(context)]);
    report('build_info', 1, manifest.version);
    report('disk_free_bytes', free);
    report('disk_size_bytes', size);
    report('ready', Number(ready));
    if (ready) await reportStored(context, report);
    return Registry.merge([registry, ofProcess]).metrics();
  }

  return { contentType: ofProcess.contentType, scrape };
}
