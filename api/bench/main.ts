// npm run bench [-- ROWS]. Each figure stands beside a baseline from the same run; nothing here passes or fails on time.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listFindings } from '#shared/contract/findings.ts';
import { getOverview } from '#shared/contract/overview.ts';
import { search } from '#shared/contract/search.ts';
import { signedIn } from '#test/client.ts';
import { createSandbox } from '#test/sandbox.ts';
import { ripgrep, sqliteImport } from './baselines.ts';
import { domainOfRank, generateCredentials } from './generate.ts';

const ROWS = Number(process.argv[2] ?? 1_000_000);
const SEARCHES = 100;
const watchedDomain = domainOfRank(10);

const report = (name, text) => process.stdout.write(`${name.padEnd(34)}${text}\n`);
const whole = (number) => Math.round(number).toLocaleString('en');
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];
const ms = (time) => `${time.toFixed(1)} ms`;

async function timed(work) {
  const startedAt = performance.now();
  const result = await work();
  return { result, time: performance.now() - startedAt };
}

async function timesOf(inputs, work) {
  const times = [];
  for (const input of inputs) times.push((await timed(() => work(input))).time);
  return times;
}

async function startServer(sandbox) {
  await sandbox.createOrganisation('Bench', 'bench@example.com', '--verified-domain', watchedDomain);
  await sandbox.serve();
  return signedIn(sandbox.origin, 'bench@example.com');
}

async function benchImport(listPath, tablePath) {
  await using sandbox = await createSandbox();
  const baseline = await timed(() => sqliteImport(path.join(sandbox.folder, 'baseline.sqlite'), tablePath));
  const NODE_OPTIONS = `--import=${import.meta.resolve('./peak-memory.ts')}`;
  const { result, time } = await timed(() => sandbox.run(['import', 'combo', listPath, '--json'], { NODE_OPTIONS }));
  const { added } = JSON.parse(result.stdout);
  assert.equal(added, baseline.result, 'both loaders must keep the same rows');

  const bytes = statSync(path.join(sandbox.env.RONDA_DATA_DIR, 'corpus.sqlite')).size;
  report('ronda import', `${whole((ROWS / time) * 1000)} rows/s`);
  report(
    'sqlite3 .import',
    `${whole((ROWS / baseline.time) * 1000)} rows/s; Ronda runs at ${(baseline.time / time).toFixed(2)} of it`,
  );
  report('Peak memory of the import', `${whole(/peak kB: (\d+)/.exec(result.stderr)[1] / 1024)} MB`);
  report('Stored size', `${whole(bytes / added)} bytes a row`);
}

async function benchDashboard(sandbox, call, listPath) {
  // What a visit to the overview asks for: the page, then its data.
  const visit = async () => {
    const page = await fetch(`${sandbox.origin}/dashboard`, {
      headers: { authorization: `Bearer ${call.token}` },
      redirect: 'manual',
    });
    assert.match(await page.text(), /<h1/);
    await call(getOverview, {});
  };
  const visitsUntil = async (isOver) => {
    const times = [];
    while (!isOver(times)) {
      times.push((await timed(visit)).time);
      await sleep(50);
    }
    return times;
  };

  let isImported = false;
  const importing = sandbox.run(['import', 'combo', listPath]).finally(() => {
    isImported = true;
  });
  const busy = await visitsUntil(() => isImported);
  assert.equal((await importing).code, 0);
  const idle = await visitsUntil((times) => times.length === 200);
  const summary = (times) => `median ${ms(percentile(times, 0.5))}, p99 ${ms(percentile(times, 0.99))}`;
  report(
    'Dashboard during an import',
    `${summary(busy)} (${busy.length} visits, ${whole((await call(listFindings, {})).total)} findings raised)`,
  );
  report(
    'Dashboard when idle',
    `${summary(idle)}; busy p99 is ${(percentile(busy, 0.99) / percentile(idle, 0.99)).toFixed(1)} times idle`,
  );
}

async function benchSearch(call, type, queries, listPath) {
  const ask = async (query) =>
    assert.ok((await call(search, { segment: 'combo-binder', type, query, consent: true })).total > 0);
  const ronda = percentile(await timesOf(queries, ask), 0.5);
  const baseline = percentile(await timesOf(queries, (query) => ripgrep(query, listPath)), 0.5);
  report(
    `Search by ${type}, over HTTP`,
    `median ${ms(ronda)}; ripgrep ${ms(baseline)}; ${(baseline / ronda).toFixed(1)} times as fast`,
  );
}

await using sandbox = await createSandbox();
const [listPath, tablePath] = ['list.txt', 'table.tsv'].map((name) => path.join(sandbox.folder, name));
const emails = await generateCredentials(ROWS, { listPath, tablePath, watchedDomain });
report(`${whole(ROWS)} lines on SQLite`, `${cpus().length} cores, ${cpus()[0].model}, Node ${process.versions.node}`);

await benchImport(listPath, tablePath);
const call = await startServer(sandbox);
await benchDashboard(sandbox, call, listPath);
await benchSearch(call, 'email', emails.slice(0, SEARCHES), listPath);
await benchSearch(call, 'domain', Array(SEARCHES).fill(watchedDomain), listPath);
