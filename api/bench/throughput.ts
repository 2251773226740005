import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import autocannon from 'autocannon';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { getQuota } from '#shared/contract/search.ts';
import { freePort } from '#test/servers.ts';
import { judge, percentile, report, whole } from './measure.ts';
import { questionOf, searchedDomains } from './searches.ts';

const CONNECTIONS = 32;
const SECONDS = 2;
/** V8 takes some thousands of searches to compile their path. */
const WARM_UP_ROUNDS = 3;
const ROUNDS = 5;

async function hammer(options) {
  const result = await autocannon({ connections: CONNECTIONS, duration: SECONDS, sampleInt: 100, ...options });
  assert.equal(result.non2xx + result.errors, 0, `requests to ${options.url} failed`);
  return { answered: result['2xx'], rate: result['2xx'] / result.duration };
}

export async function benchThroughput(sandbox, call, { emails }) {
  const port = await freePort();
  const bare = await sandbox.start([fileURLToPath(import.meta.resolve('./bare-express.ts')), String(port)]);
  const [api, authorization] = [sandbox.origin + API_PREFIX, `Bearer ${call.token}`];
  const searching = (type, queries) => ({
    url: `${api}/combo-binder/search`,
    method: 'POST',
    headers: { authorization, 'content-type': 'application/json' },
    requests: queries.map((query) => ({ body: JSON.stringify(questionOf(type, query)) })),
  });
  const loads = {
    bare: { url: `http://127.0.0.1:${port}/` },
    read: { url: api + getQuota.path, headers: { authorization } },
    email: searching('email', emails.slice(0, 200)),
    domain: searching('domain', searchedDomains),
  };

  const usedBefore = (await call(getQuota, {})).used;
  const results = Object.fromEntries(Object.keys(loads).map((name) => [name, []]));
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++)
    for (const [name, load] of Object.entries(loads)) results[name].push(await hammer(load));
  await bare.stop();
  const searches = [...results.email, ...results.domain].reduce((sum, { answered }) => sum + answered, 0);
  assert.ok((await call(getQuota, {})).used - usedBefore >= searches, 'every search must be charged');

  const rateOf = (name) =>
    percentile(
      results[name].slice(WARM_UP_ROUNDS).map(({ rate }) => rate),
      0.5,
    );
  const shareOf = (name) => (100 * rateOf(name)) / rateOf('bare');
  report(
    'Requests a second',
    Object.keys(loads)
      .map((name) => `${name} ${whole(rateOf(name))}`)
      .join(', '),
  );
  judge('Signed-in read, of a bare Express route', shareOf('read'), { atLeast: 25, unit: '%' });
  judge('Charged search by email, of a bare Express route', shareOf('email'), { atLeast: 8, unit: '%' });
  judge('Charged search by domain, of a bare Express route', shareOf('domain'), { atLeast: 8, unit: '%' });
}
