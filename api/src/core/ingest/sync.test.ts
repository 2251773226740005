import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { MINUTE } from '#platform/time.ts';
import { source as kev } from '#sources/kev/source.ts';
import { kevCatalogue } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp } from '#test/servers.ts';
import { syncUnpaced } from '#test/sync.ts';
import { datasets } from '../intel/datasets.ts';
import { feeds, saveFeed } from './feeds.ts';
import { hideKeys } from './hide-keys.ts';
import { rejectedRows } from './rejected-rows.ts';

const publisher = await startHttp(async (request, response) =>
  response.writeHead(Number(request.url.slice(1, 4))).end(`${request.method} ${await text(request)}`),
);
const ronda = await startInstallation({
  RONDA_ALLOW_NETWORKS: '127.0.0.1',
  RONDA_SOURCE_KEV_URL: publisher.url,
  RONDA_SOURCE_KEV_KEY: 'kunci/rahasia',
});
const { db, corpus } = ronda.context;
const sync = (fetch, changes) => syncUnpaced(ronda, kev, { fetch, ...changes });
afterAll(async () => {
  publisher[Symbol.dispose]();
  await ronda[Symbol.asyncDispose]();
});

/** A fetcher that stores nothing. */
const only = (work) =>
  async function* (tools) {
    await work(tools);
    yield* [];
  };

test('downloads are paced, can be posts, stay until the run ends, and may find nothing', async () => {
  const fetch = only(async ({ url, download }) => {
    const start = Date.now();
    const files = [await download(`${url}/200`), await download(`${url}/200`, {}, { body: 'isi' })];
    expect(await download(`${url}/404`, {}, { isMissingEmpty: true })).toBeUndefined();
    expect(Date.now() - start).toBeGreaterThanOrEqual(290);
    expect(files.map((file) => readFileSync(file.path, 'utf8'))).toEqual(['GET ', 'POST isi']);
  });
  expect((await sync(fetch, { requestGap: (hasKey) => (hasKey ? 150 : 0) })).failures).toEqual([]);
  expect(readdirSync(path.join(ronda.env.RONDA_DATA_DIR, 'incoming'))).toEqual([]);
});

test('a part that cannot be read is a rejected row that hides the key, and fails only a strict feed', async () => {
  async function* fetch({ url, key, save, skip }) {
    const good = JSON.stringify(kevCatalogue('2026-01-05', { cveID: 'CVE-2099-0001' }));
    for (const [part, content] of Object.entries({ good, bad: '<html></html>' })) {
      try {
        yield { path: await save(content), cursor: { part } };
      } catch (error) {
        await skip(`${url}/${encodeURIComponent(key)}/${part}`, error);
      }
    }
  }
  expect(await sync(fetch)).toMatchObject({ counts: { added: 1, rejected: 1 }, failures: [] });
  expect((await sync(fetch, { isStrict: true })).failures).toEqual([
    expect.stringMatching(/\/\*\*\*\/bad: .*web page/),
  ]);
  expect(await rejectedRows(corpus).findAll()).toMatchObject([{ file: `${publisher.url}/***/bad` }]);
  expect((await datasets(corpus).findOne()).fetchCursor).toEqual({ part: 'good' });
});

test('a status that means "throttled" is retried, and then ends the run in place of being skipped', async () => {
  publisher.requests.length = 0;
  const fetch = only(async ({ url, download, skip }) => {
    for (const part of [1, 2]) await download(`${url}/403`).catch((error) => skip(`part ${part}`, error));
  });
  expect((await sync(fetch, { throttledStatuses: [403] })).failures).toEqual([expect.stringContaining('HTTP 403')]);
  expect(publisher.requests).toHaveLength(3);
});

test('the wait doubles with each failure up to a day, and a success ends that', async () => {
  async function minutesAfter(status) {
    await sync(only(({ url, download }) => download(`${url}/${status}`)));
    return Math.ceil(((await feeds(db).findOne()).nextRunAt - Date.now() - 1000) / MINUTE / 5) * 5;
  }
  const waits = [];
  for (const status of [200, 410, 410, 410, 200, 410]) waits.push(await minutesAfter(status));
  await saveFeed(db, 'kev', { failures: 5000 });
  expect([...waits, await minutesAfter(410)]).toEqual([360, 15, 30, 60, 360, 15, 1440]);
});

test('a key is hidden wherever an address holds it, and a plain address is left alone', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-f\d]{30,60}$/), (hex) => {
      for (const rest of ['example.com/v2/K/recent.csv', 'example.com/?k=K', 'example.com/?K', 'me:K@example.com/'])
        expect(hideKeys(`at https://${rest.replace('K', `${hex}1a`)} now`)).not.toContain(hex);
    }),
  );
  expect(hideKeys('https://example.com/a?apiKey=abc&page=2')).toBe('https://example.com/a?apiKey=***&page=2');
  expect(hideKeys(kev.feed.url)).toBe(kev.feed.url);
});
