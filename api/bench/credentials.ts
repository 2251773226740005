import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listFindings } from '#shared/contract/findings.ts';
import { getOverview } from '#shared/contract/overview.ts';
import { search } from '#shared/contract/search.ts';
import { signedIn } from '#test/client.ts';
import { createSandbox } from '#test/sandbox.ts';
import { ripgrep, sqliteImport } from './baselines.ts';
import { domainOfRank, generateCredentials } from './generate.ts';
import { measuredImport, ms, percentile, report, timed, timesOf } from './measure.ts';

const SEARCHES = 100;
const watchedDomain = domainOfRank(10);

const whole = (number) => Math.round(number).toLocaleString('en');

async function startServer(sandbox) {
  await sandbox.createOrganisation('Bench', 'bench@example.com', '--verified-domain', watchedDomain);
  await sandbox.serve();
  return signedIn(sandbox.origin, 'bench@example.com');
}

async function benchImport(rows, listPath, tablePath) {
  await using sandbox = await createSandbox();
  const baseline = await timed(() => sqliteImport(path.join(sandbox.folder, 'baseline.sqlite'), tablePath));
  const {
    result: { added, peak },
    time,
  } = await timed(() => measuredImport(sandbox, 'combo', listPath));
  assert.equal(added, baseline.result, 'both loaders must keep the same rows');

  const bytes = statSync(path.join(sandbox.env.RONDA_DATA_DIR, 'corpus.sqlite')).size;
  report('ronda import', `${whole((rows / time) * 1000)} rows/s`);
  report(
    'sqlite3 .import',
    `${whole((rows / baseline.time) * 1000)} rows/s; Ronda runs at ${(baseline.time / time).toFixed(2)} of it`,
  );
  report('Peak memory of the import', `${peak} MB`);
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

export async function benchCredentials(rows = 1_000_000) {
  await using sandbox = await createSandbox();
  const [listPath, tablePath] = ['list.txt', 'table.tsv'].map((name) => path.join(sandbox.folder, name));
  const emails = await generateCredentials(rows, { listPath, tablePath, watchedDomain });
  report('Credential lines', whole(rows));

  await benchImport(rows, listPath, tablePath);
  const call = await startServer(sandbox);
  await benchDashboard(sandbox, call, listPath);
  await benchSearch(call, 'email', emails.slice(0, SEARCHES), listPath);
  await benchSearch(call, 'domain', Array(SEARCHES).fill(watchedDomain), listPath);
}
