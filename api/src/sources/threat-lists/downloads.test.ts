import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { feeds } from '#core/ingest/feeds.ts';
import { syncFeed } from '#core/ingest/sync.ts';
import { updateFeed } from '#shared/contract/sources.ts';
import { listMalware } from '#shared/contract/threats.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp } from '#test/servers.ts';
import { abuseTable, ioc, mispEvent, rssFeed, uuid } from '#test/threat-fixtures.ts';
import { sources } from '../registry.ts';

const KEY = 'kunci-uji';
const files = {};
let ronda;
let operator;
let publisher;
let posted;
beforeAll(async () => {
  publisher = await startHttp(async (request, response) => {
    posted = await text(request);
    if (request.url === '/sibuk.xml') return response.writeHead(429, { 'retry-after': '7200' }).end();
    const file = files[request.url];
    const body = typeof file === 'string' ? file : JSON.stringify(file ?? null);
    const etag = `"${body.length}"`;
    const status = request.headers['if-none-match'] === etag ? 304 : 200;
    response.writeHead(file ? status : 404, { etag }).end(body);
  });
  ronda = await startInstallation({ RONDA_ALLOW_NETWORKS: '127.0.0.1' });
  operator = await ronda.addOrganisation('Satu', { isOperator: true });
});
afterAll(async () => {
  publisher[Symbol.dispose]();
  await ronda[Symbol.asyncDispose]();
});

async function sync(sourceId, settings = undefined) {
  if (settings) await operator.call(updateFeed, { sourceId, ...settings });
  publisher.requests.length = 0;
  const { counts, failures } = await syncFeed(
    ronda.context,
    sources.find(({ id }) => id === sourceId),
  );
  return { ...counts, failures, asked: publisher.requests.map(({ url }) => url) };
}

test('an export takes its key in the path and the API in a header; an error page keeps what is stored', async () => {
  const path = `/exports/${KEY}/recent.csv`;
  files[path] = abuseTable([ioc(1, 'satu.example', 'domain')]);
  const settings = { url: `${publisher.url}/exports/{key}/recent.csv`, key: KEY };
  expect(await sync('threatfox', settings)).toMatchObject({ added: 1, failures: [] });
  expect(await sync('threatfox')).toMatchObject({ read: 0, failures: [], asked: [path] });

  files[path] = '<html><body><p>Pindah ke example.org</p></body></html>';
  const { failures } = await sync('threatfox');
  expect(failures).toEqual([expect.stringContaining('web page')]);
  expect(JSON.stringify([failures, ronda.logLines])).not.toContain(KEY);
  expect(await operator.call(listMalware, {})).toMatchObject({ total: 1, failingSources: ['ThreatFox'] });
  expect((await operator.call(listMalware, { query: 'example.org' })).outcome).toBe('source_failing');

  files['/api/v1/'] = { query_status: 'ok', data: [{ id: '2', ioc: 'dua.example', ioc_type: 'domain' }] };
  expect(await sync('threatfox', { url: `${publisher.url}/api/v1/` })).toMatchObject({ added: 1, failures: [] });
  expect([publisher.requests[0].headers['auth-key'], JSON.parse(posted).query]).toEqual([KEY, 'get_iocs']);
});

test('PhishTank is told who asks', async () => {
  files[`/data/${KEY}/valid.csv`] = 'phish_id,url\n1,http://palsu.example/';
  expect(await sync('phishtank', { url: `${publisher.url}/data/{key}/valid.csv`, key: KEY })).toMatchObject({
    added: 1,
  });
  expect(publisher.requests[0].headers['user-agent']).toBe('phishtank/ronda');
});

test('a MISP event is fetched when its timestamp changes, and again after a failure', async () => {
  const [manifest, first, second] = ['manifest', uuid(1), uuid(2)].map((name) => `/misp/${name}.json`);
  files[manifest] = { [uuid(1)]: { timestamp: 1 }, [uuid(2)]: { timestamp: 1 } };
  files[second] = mispEvent(2, [{ type: 'domain', value: 'b.example' }]);
  const broken = await sync('misp', { targets: `${publisher.url}/misp` });
  expect(broken).toMatchObject({ added: 1, failures: [expect.stringContaining('404')] });

  files[first] = mispEvent(1, [{ type: 'domain', value: 'a.example' }]);
  expect(await sync('misp')).toMatchObject({ added: 1, failures: [], asked: [manifest, first] });
  expect(await sync('misp')).toMatchObject({ failures: [], asked: [manifest] });
  expect(publisher.requests[0].headers['if-none-match']).toBeDefined();

  files[manifest][uuid(2)].timestamp = 20;
  files[second].Event.Attribute[0].deleted = true;
  expect(await sync('misp')).toMatchObject({ updated: 1, asked: [manifest, second] });

  files[manifest] = { '../lain': { timestamp: 1 } };
  expect(await sync('misp')).toMatchObject({ failures: [expect.stringContaining('not a MISP')], asked: [manifest] });
});

test('one dead news feed does not stop the others, and an unchanged one is not read again', async () => {
  files['/a.xml'] = '<html></html>';
  files['/b.xml'] = rssFeed('<title>Satu</title>');
  const targets = `${publisher.url}/a.xml\n${publisher.url}/b.xml`;
  expect(await sync('rss', { targets })).toMatchObject({ added: 1, rejected: 1, failures: [] });
  files['/a.xml'] = undefined;
  expect(await sync('rss')).toMatchObject({ duplicate: 0, rejected: 1, failures: [] });
});

test("a listed address's long Retry-After holds back the next run", async () => {
  await sync('rss', { targets: `${publisher.url}/sibuk.xml` });
  const { earliestRunAt } = await feeds(ronda.context.db).findOne({ where: { sourceId: 'rss' } });
  expect(Math.round((earliestRunAt - Date.now()) / 3_600_000)).toBe(2);
});

test('an error in plain words lists none of the hosts that it names', async () => {
  files['/daftar.txt'] = 'Service Unavailable\nplease see\nstatus.example.org';
  expect(await sync('phishing-database', { url: `${publisher.url}/daftar.txt` })).toMatchObject({
    added: 0,
    failures: [expect.stringContaining('sentence')],
  });
});
