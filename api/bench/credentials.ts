import assert from 'node:assert/strict';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { benchDashboard } from './dashboard.ts';
import { engines } from './engines.ts';
import { generateLists } from './generate.ts';
import { judge, measuredImport, ms, report, timed, whole } from './measure.ts';
import { serveOrganisation } from './organisation.ts';
import { benchRest } from './rest.ts';
import { measureRipgrep, measureSearches, searchedDomains } from './searches.ts';
import { benchThroughput } from './throughput.ts';

const rateOf = (rows, time) => (rows / time) * 1000;

async function measureImport(engine, sandbox, { rows, listPath }) {
  const { result, time } = await timed(() => measuredImport(sandbox, 'combo', listPath));
  const [rate, bytes] = [rateOf(rows, time), (await engine.storedBytes(sandbox)) / result.added];
  report(
    `Import of ${whole(rows)} lines`,
    `${whole(rate)} rows/s, peak ${result.peak} MB, ${whole(bytes)} bytes a row`,
  );
  return { ...result, rate };
}

async function benchLoader(engine, { middle }) {
  let baseline;
  {
    await using sandbox = await engine.createInstallation();
    baseline = await timed(() => engine.load(sandbox, middle.tablePath));
  }
  const baselineRate = rateOf(middle.rows, baseline.time);
  report(engine.loaderName, `${whole(baselineRate)} rows/s`);
  await using sandbox = await engine.createInstallation();
  const { added, rate } = await measureImport(engine, sandbox, middle);
  assert.equal(added, baseline.result, 'both loaders must keep the same rows');
  judge(`Import rate, to ${engine.loaderName}`, rate / baselineRate, { atLeast: 0.5 });
}

/** The API runs alone: a worker would be raising a finding for each credential of the largest domain. */
async function importAndServe(engine, list, use) {
  await using sandbox = await engine.createInstallation();
  const imported = await measureImport(engine, sandbox, list);
  const { call } = await serveOrganisation(sandbox, searchedDomains, ['--only', 'api']);
  return { ...imported, ...(await use(sandbox, call)) };
}

async function searchIn(list, call) {
  const searches = await measureSearches(call, list);
  for (const kind of ['email', 'domain'])
    report(`Search by ${kind}`, `median ${ms(searches[kind].median)}, p95 ${ms(searches[kind].p95)}`);
  return searches;
}

async function benchScale(engine, lists, { withThroughput }) {
  const small = await importAndServe(engine, lists.small, async (sandbox, call) => {
    const searches = await searchIn(lists.small, call);
    if (withThroughput) await benchThroughput(sandbox, call, lists.small);
    return searches;
  });
  const large = await importAndServe(engine, lists.large, (_, call) => searchIn(lists.large, call));
  const ripgrep = await measureRipgrep(lists.large);
  const described = ({ median, total }) => `${ms(median)} for ${whole(total)} credentials`;
  report('ripgrep', `median ${ms(ripgrep.email)} by email, ${ms(ripgrep.domain)} by domain`);
  report('Largest domain, and a small one', `${described(large.largest)}, and ${described(large.small)}`);
  report('A deep page of the largest', ms(large.deep.median));

  judge('Import rate, to that at a tenth of the size', large.rate / small.rate, { atLeast: 0.6 });
  judge('Peak memory, to that at a tenth of the size', large.peak / small.peak, { atMost: 1.3 });
  judge('Peak memory', large.peak, { under: 600, unit: ' MB' });
  for (const kind of ['email', 'domain']) {
    judge(`Search by ${kind}, times as fast as ripgrep`, ripgrep[kind] / large[kind].median, { atLeast: 10 });
    judge(`Search by ${kind}, p95 to that at a tenth of the size`, large[kind].p95 / small[kind].p95, { atMost: 1.5 });
  }
  judge('Largest domain, to a small one', large.largest.median / large.small.median, { atMost: 2 });
  judge('Deep page, to the first', large.deep.median / large.largest.median, { atMost: 2 });
}

/** In the order in which they run. */
const parts = {
  rest: benchRest,
  loader: benchLoader,
  scale: (engine, lists, chosen) => benchScale(engine, lists, { withThroughput: chosen.includes('throughput') }),
  // Beside `scale`, it shares that part's import.
  throughput: (engine, { small }, chosen) =>
    chosen.includes('scale') || importAndServe(engine, small, (sandbox, call) => benchThroughput(sandbox, call, small)),
  dashboard: (engine, { middle }) => benchDashboard(engine, middle),
};

function chosenFrom(all, list) {
  const [names, chosen] = [Object.keys(all), list?.split(',')];
  if (chosen?.some((name) => !names.includes(name))) throw new Error(`${list}: choose from ${names.join(', ')}`);
  return names.filter((name) => chosen?.includes(name) ?? true);
}

/** `rows` is the largest size. The others are a fifth and a tenth of it. */
export async function benchCredentials(rows = 10_000_000, options = {}) {
  const [chosenEngines, chosenParts] = [chosenFrom(engines, options.engine), chosenFrom(parts, options.only)];
  using folder = mkdtempDisposableSync(path.join(tmpdir(), 'ronda-bench-'));
  const sizes = [{ rows: Math.ceil(rows / 10) }, { rows: Math.ceil(rows / 5), hasTable: true }, { rows }];
  const [small, middle, large] = generateLists(
    folder.path,
    sizes.slice(0, chosenParts.includes('scale') ? 3 : 2),
    searchedDomains,
  );

  for (const name of chosenEngines) {
    await using engine = await engines[name]();
    report(`\nOn ${engine.name}`, '');
    for (const part of chosenParts) await parts[part](engine, { small, middle, large }, chosenParts);
  }
}
