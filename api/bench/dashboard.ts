import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { listFindings } from '#shared/contract/findings.ts';
import { overviewCalls } from '#test/overview-calls.ts';
import { domainOfRank } from './generate.ts';
import { judge, ms, percentile, report, timed, whole } from './measure.ts';
import { serveOrganisation } from './organisation.ts';

const PAUSE = 30;
const WARM_UP_VISITS = 100;
const IDLE_VISITS = 400;

/** What a visit to the overview asks for: the page, then its data. */
export async function visitDashboard(origin, call) {
  const page = await fetch(`${origin}/dashboard`, {
    headers: { authorization: `Bearer ${call.token}` },
    redirect: 'manual',
  });
  assert.match(await page.text(), /<h1/);
  await Promise.all(overviewCalls.map(([endpoint, input]) => call(endpoint, input)));
}

export async function benchDashboard(engine, { rows, listPath }) {
  await using sandbox = await engine.createInstallation();
  const { call } = await serveOrganisation(sandbox, [domainOfRank(10)]);
  const visit = () => visitDashboard(sandbox.origin, call);
  const visitsUntil = async (isOver) => {
    const times = [];
    while (!isOver(times)) {
      times.push((await timed(visit)).time);
      await sleep(PAUSE);
    }
    return times;
  };
  for (let visits = 0; visits < WARM_UP_VISITS; visits++) await visit();

  let isImported = false;
  const importing = sandbox.run(['import', 'combo', listPath]).finally(() => {
    isImported = true;
  });
  const busy = await visitsUntil(() => isImported);
  const { code, stderr } = await importing;
  assert.equal(code, 0, stderr);
  // The server's own watches look once more, and must not count against the idle figure.
  await sleep(5000);
  const idle = await visitsUntil((times) => times.length === IDLE_VISITS);

  const summary = (times) =>
    `median ${ms(percentile(times, 0.5))}, p99 ${ms(percentile(times, 0.99))} of ${whole(times.length)} visits`;
  const findings = (await call(listFindings, {})).total;
  report('Dashboard during an import', `${summary(busy)}; ${whole(rows)} lines, ${whole(findings)} findings`);
  report('Dashboard when idle', summary(idle));
  judge('Dashboard p99 during an import, to idle', percentile(busy, 0.99) / percentile(idle, 0.99), { atMost: 3 });
}
