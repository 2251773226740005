import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { buildIndex } from '#core/search-index/build.ts';
import { recordsSubject } from '#core/search-index/records.ts';
import { sql } from '#platform/db/sql.ts';
import { OpenSearch } from '#platform/net/opensearch.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp } from '#test/servers.ts';

const PAGES = 40;
const PAUSES = [0, 0, 0, 0, 0, 0];
const stack = new AsyncDisposableStack();
let [ronda, standIn, everyId] = [];
/** What the stand-in has taken, and how it refuses a request or one row. */
let [taken, bulkSizes, refusesRequest, statusOfRow] = [];

async function answerAsOpenSearch(request, response) {
  const lines = (await text(request)).split('\n');
  const ids = lines.filter((line) => line.startsWith('{"index"')).map((line) => Number(JSON.parse(line).index._id));
  const send = (status, body) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  if (ids.length > 0) bulkSizes.push(ids.length);
  if (refusesRequest(ids)) return send(429, { error: { type: 'circuit_breaking_exception' } });
  if (ids.length === 0) return send(200, {});
  const statuses = ids.map((id) => statusOfRow(id));
  taken.push(...ids.filter((_, place) => statuses[place] === 201));
  send(200, {
    errors: statuses.some((status) => status !== 201),
    items: statuses.map((status) => ({
      index: { status, error: status === 201 ? undefined : { type: `e${status}` } },
    })),
  });
}

beforeAll(async () => {
  standIn = stack.use(await startHttp(answerAsOpenSearch));
  ronda = stack.use(await startInstallation());
  const pages = Array.from({ length: PAGES }, (_, n) => JSON.stringify({ text: `halaman ${n}` }));
  await ronda.import('documents', pages.join('\n'));
  everyId = (await ronda.context.corpus.select(sql`SELECT id FROM records ORDER BY id`)).map(({ id }) => id);
  expect(everyId).toHaveLength(PAGES);
});
afterAll(() => stack.disposeAsync());
beforeEach(() => {
  [taken, bulkSizes, refusesRequest, statusOfRow] = [[], [], () => false, () => 201];
});

async function build({ pauses = PAUSES, signal = new AbortController().signal } = {}) {
  const server = new OpenSearch(standIn.url, ronda.context.resolver, true, { pauses });
  try {
    await buildIndex(ronda.context, server, recordsSubject, { signal, isForced: true });
    return taken.toSorted((a, b) => a - b);
  } finally {
    await server.close();
  }
}

test('requests get smaller until a busy OpenSearch takes them', async () => {
  refusesRequest = (ids) => ids.length > 5;
  expect(await build()).toEqual(everyId);
  expect(bulkSizes.slice(0, 5)).toEqual([40, 20, 10, 5, 10]);
});

test('only the rows that it was too busy for are sent again', async () => {
  const refused = new Set(everyId.filter((id) => id % 3 === 0));
  statusOfRow = (id) => (refused.delete(id) ? 429 : 201);
  expect(await build()).toEqual(everyId);
  expect(refused.size).toBe(0);
});

test('every other request of a build is repeated too', async () => {
  const seen = new Set();
  refusesRequest = () => seen.size < seen.add(standIn.requests.at(-1).url).size;
  expect(await build()).toEqual(everyId);
  expect(seen.size).toBeGreaterThan(5);
});

test('a build gives up on an OpenSearch that stays busy, and at once on a row that is wrong', async () => {
  refusesRequest = (ids) => ids.length > 0;
  await expect(build()).rejects.toThrow('OpenSearch answered 429: circuit_breaking_exception');
  expect(bulkSizes).toEqual([40, 20, 10, 5, 3, 2, 1]);

  [bulkSizes, refusesRequest, statusOfRow] = [[], () => false, (id) => (id === everyId[7] ? 400 : 429)];
  await expect(build()).rejects.toThrow('e400');
  expect(bulkSizes).toEqual([40]);
});

test('a build that is stopped does not wait out its pause', async () => {
  const stopping = new AbortController();
  refusesRequest = () => {
    stopping.abort(new Error('stopped'));
    return true;
  };
  await expect(build({ pauses: [2 ** 30], signal: stopping.signal })).rejects.toThrow('stopped');
});
