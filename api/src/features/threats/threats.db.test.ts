import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeCorpus } from '#core/intel/corpus-write.ts';
import { datasets } from '#core/intel/datasets.ts';
import { domainRange } from '#core/intel/host-keys.ts';
import { threatKind } from '#core/intel/kinds/threat.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { lookUpThreats } from '#core/threats/look-up.ts';
import { listedHostKeys } from '#core/threats/matching.ts';
import { raw, sql } from '#platform/db/sql.ts';
import { listActivity } from '#shared/contract/activity.ts';
import * as api from '#shared/contract/threats.ts';
import { failureOf } from '#test/client.ts';
import { daysAgo } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { abuseTable, ioc, rssFeed, stamp, stixIndicator } from '#test/threat-fixtures.ts';

const [MD5, SHA256] = ['cd'.repeat(16), 'ab'.repeat(32)];
const PAYLOAD = 'http://unduh.example/a.exe';
const link = (id, url, more = {}) => ({
  ...{ id, dateadded: '2026-03-02 01:00:00', url, url_status: 'online', last_online: stamp(0), tags: 'None' },
  ...more,
});
const links = [
  link(1, PAYLOAD, { tags: 'exe,CobaltStrike' }),
  link(2, 'http://unduh.example/b.sh', { tags: 'mirai', last_online: stamp(4) }),
  link(3, 'http://192.0.2.9:8080/i', { url_status: 'offline' }),
];
const phishing = `phish_id,url,submission_time,target
1,https://docs.google.com/forms/d/contoh,2026-03-01T00:00:00Z,Example.com
2,https://bank-palsu.example/,2026-03-01T00:00:00Z,Bank Contoh
3,https://toko.example/wp/masuk?email=budi@example.com,2026-03-01T00:00:00Z,Bank Contoh
4,https://toko.example/wp/bayar,2026-03-01T00:00:00Z,Other`;

let ronda;
let corpus;
let call;
let beforeAnySource;
beforeAll(async () => {
  ronda = await startInstallation();
  ({ corpus } = ronda.context);
  ({ call } = await ronda.addOrganisation('Satu'));
  await ronda.import('urlhaus', abuseTable(links));
  beforeAnySource = await call(api.listPhishing, {});
  const iocs = [ioc(1, PAYLOAD, 'url'), ioc(2, '192.0.2.9:443', 'ip:port'), ioc(3, MD5, 'md5_hash')];
  await ronda.import('threatfox', abuseTable(iocs));
  await ronda.import('malwarebazaar', `first_seen_utc,sha256_hash,md5_hash\n2026-02-20,${SHA256},${MD5}`);
  await ronda.import('phishtank', phishing);
  await ronda.import('openphish', 'https://bank-palsu.example/\nhttps://hanya-di-sini.example/a');
  await ronda.import('phishing-database', 'contoh-uji.duckdns.org\nweebly.com\ndocs.google.com\njahat.example');
}, 120_000);
afterAll(() => ronda[Symbol.asyncDispose]());

const valuesOf = async (filter, list = api.listMalware) => (await call(list, filter)).items.map((item) => item.value);
const listedUnder = async (range) => (await corpus.select(listedHostKeys(range))).map((row) => row.host_key).sort();

test('an indicator is one row across its sources, however they spell its family', async () => {
  const { items, lookUp } = await call(api.listMalware, { query: 'hxxps://www.unduh[.]example/a.exe' });
  expect(lookUp.verdict).toBe('listed');
  expect(items).toMatchObject([
    {
      ...{ value: PAYLOAD, status: 'online', families: ['Cobalt Strike'], tags: ['exe'] },
      firstSeen: '2026-03-01T20:00:00.000Z',
      sources: [{ name: 'URLhaus' }, { name: 'ThreatFox' }],
    },
  ]);
  const { reports, related } = await call(api.getThreat, { id: items[0].id });
  expect(reports.map((report) => report.status)).toEqual(['online', 'listed']);
  expect(related.map(({ by, items }) => [by, items.length])).toEqual([
    ['host', 1],
    ['family', 2],
  ]);
  expect((await call(api.listThreatNames, {})).names).toEqual(['Cobalt Strike', 'Mirai']);
  expect((await failureOf(call(api.getThreat, { id: 9999 }))).status).toBe(404);
});

test.each([
  [{ family: 'win.cobalt_strike' }, [MD5, '192.0.2.9:443', PAYLOAD]],
  [{ query: 'cobalt', type: 'ip' }, ['192.0.2.9:443']],
  [{ family: 'Cobalt Strike', tag: 'EXE' }, [PAYLOAD]],
  [{ query: 'Mirai' }, ['http://unduh.example/b.sh']],
  [{ status: 'online' }, [PAYLOAD]],
  [{ status: 'stale' }, ['http://unduh.example/b.sh']],
  [{ query: '192.0.2[.]9' }, ['http://192.0.2.9:8080/i', '192.0.2.9:443']],
  [{ query: MD5.toUpperCase() }, [MD5, SHA256]],
  [{ query: '/B.S' }, ['http://unduh.example/b.sh']],
  [{ query: '%' }, []],
  // Eight in the evening UTC is the next day in Jakarta.
  [{ from: '2026-02-01', to: '2026-03-01' }, [SHA256]],
])('%j finds %j', async (filter, values) => {
  expect(await valuesOf(filter)).toEqual(values);
});

test('pages have no gap or repeat, and trends count the same rows', async () => {
  const first = await call(api.listMalware, { limit: 3 });
  const rest = await valuesOf({ cursor: first.nextCursor });
  expect([first.total, [...first.items.map((item) => item.value), ...rest]]).toEqual([6, await valuesOf({})]);
  const { days, leaders } = await call(api.getThreatTrends, {});
  expect([days.length, days.at(-1), days.at(-11)]).toEqual([
    30,
    { day: '2026-03-02', byType: { url: 3, ip: 1, hash: 1 } },
    { day: '2026-02-20', byType: { hash: 1 } },
  ]);
  expect(leaders).toEqual([
    { name: 'Cobalt Strike', count: 3 },
    { name: 'Mirai', count: 1 },
  ]);
});

test.each([
  ['https://docs.google.com/forms/d/contoh/', 'listed', 1],
  ['https://docs.google.com/forms/d/lain', 'other_pages', 0],
  ['docs.google.com', 'other_pages', 2],
  ['contoh-uji.duckdns.org', 'host_listed', 1],
  ['duckdns.org', 'other_pages', 1],
  ['lain-uji.duckdns.org', 'not_listed', 0],
  ['lain-uji.weebly.com', 'not_listed', 0],
  ['www.bank-palsu.example/masuk', 'host_listed', 1],
  ['https://a.b.jahat.example/x', 'host_listed', 1],
  ['bukan-jahat.example', 'not_listed', 0],
  ['toko.example', 'other_pages', 2],
  ['https://toko.example/', 'other_pages', 0],
  ['https://toko.example/wp/masuk?email=sari@example.org', 'listed', 1],
  ['http://toko.example/wp/bayar?utm=1', 'listed', 1],
  ['example.com', 'not_listed', 0],
])('the phishing feed says of %s: %s', async (query, verdict, total) => {
  const outcome = total > 0 ? 'found' : 'nothing_found';
  expect(await call(api.listPhishing, { query })).toMatchObject({ lookUp: { verdict }, total, outcome });
});

test('an empty feed says that it has no source', () => {
  expect(beforeAnySource.outcome).toBe('no_source');
});

test('other features get verdicts from both feeds, and the hosts that are themselves listed', async () => {
  const asked = {
    hash: MD5,
    domain: 'jahat.example',
    url: 'https://docs.google.com/x',
    ip: '192.0.2.9',
    cve: 'CVE-2026-1',
  };
  const answers = await lookUpThreats(
    corpus,
    Object.entries(asked).map(([type, value]) => ({ type, value })),
  );
  expect(answers.map(({ verdict, threats }) => [verdict, threats.length])).toEqual([
    ['listed', 2],
    ['host_listed', 1],
    ['other_pages', 0],
    ['host_listed', 2],
    ['not_listed', 0],
  ]);
  expect(await listedUnder({ from: '', to: '~' })).toEqual([
    'example.bank-palsu.',
    'example.jahat.',
    'org.duckdns.contoh-uji.',
  ]);
});

test('an export is defanged, and counts the rows that it may not pass on', async () => {
  const csv = Buffer.from((await call(api.exportThreats, { feed: 'phishing', format: 'csv' })).content).toString();
  expect(csv).toMatch(/"hxxps:\/\/bank-palsu\[\.\]example\/",.*"Bank Contoh",.*"PhishTank"\r/);
  expect(csv).toMatch(/1 (row|baris)/);
  expect(csv).not.toMatch(/OpenPhish|hanya-di-sini|budi|http/);
  expect((await call(listActivity, {})).items[0]).toMatchObject({ details: { rows: 8, feed: 'phishing' } });
});

test('a repeat changes nothing, an older file does not undo a newer, and "online" lapses by itself', async () => {
  expect((await ronda.import('phishtank', phishing)).counts).toMatchObject({ added: 0, updated: 0, duplicate: 4 });
  const older = abuseTable([{ ...links[2], url_status: 'online' }], { updated: stamp(1) });
  expect((await ronda.import('urlhaus', older)).counts.updated).toBe(0);

  const [stored] = await corpus.select(sql`SELECT lapses_at, later_status FROM threats WHERE value = ${PAYLOAD}`);
  const lastOnline = Date.parse(`${links[0].last_online}Z`);
  expect(stored).toEqual({ lapses_at: lastOnline + 3 * 86_400_000, later_status: 'listed' });
  await corpus.execute(sql`UPDATE threats SET lapses_at = 1 WHERE value = ${PAYLOAD}`);
  expect([await valuesOf({ status: 'online' }), await valuesOf({ status: 'listed', type: 'url' })]).toEqual([
    [],
    [PAYLOAD],
  ]);
});

test('a revoked indicator stops accusing its host', async () => {
  const indicator = stixIndicator(1, "[domain-name:value = 'keliru.example']");
  await ronda.import('stix', { objects: [indicator] });
  expect(await listedUnder(domainRange('keliru.example'))).toHaveLength(1);
  await ronda.import('stix', { objects: [{ ...indicator, revoked: true, modified: '2026-02-01T00:00:00Z' }] });
  expect(await listedUnder(domainRange('keliru.example'))).toEqual([]);
  expect(await call(api.listMalware, { query: 'keliru.example' })).toMatchObject({
    lookUp: { verdict: 'not_listed' },
    items: [{ status: 'revoked' }],
  });
});

test('news is found by words and by what it mentions, which it never makes a threat', async () => {
  const story = '<title>Celah CVE-2026-1234</title><description>Menimpa vpn.korban.example hari ini</description>';
  await ronda.import('rss', rssFeed(story, '<title>Lain</title><pubDate>2026-01-01</pubDate>'));
  for (const query of ['cve-2026-1234', 'korban[.]example', 'menimpa'])
    expect((await call(api.listNews, { query })).items, query).toMatchObject([{ title: 'Celah CVE-2026-1234' }]);
  const { nextCursor: cursor } = await call(api.listNews, { limit: 1 });
  expect(await call(api.listNews, { cursor })).toMatchObject({ total: 2, items: [{ title: 'Lain' }] });
  expect(await valuesOf({ query: 'korban.example' })).toEqual([]);
});

test('removing a source keeps what others report, and expiry takes what none still does', async () => {
  const idOf = async (format) => (await datasets(corpus).findOne({ where: { format } })).id;
  await removeDataset(ronda.context, await idOf('urlhaus'));
  expect((await call(api.listMalware, { query: 'unduh.example' })).items).toMatchObject([
    { status: 'listed', tags: [] },
  ]);
  expect((await call(api.listThreatNames, {})).names).toEqual(['Cobalt Strike']);

  await corpus.execute(sql`UPDATE threat_reports SET reported_at = ${+daysAgo(40)}`);
  await ronda.import('phishing-database', 'jahat.example');
  const losses = await writeCorpus(corpus, () => threatKind.expireSome(corpus, daysAgo(30)));
  expect(losses).toContainEqual({ datasetId: await idOf('phishing-database'), count: 3 });
  expect([await valuesOf({}), await valuesOf({}, api.listPhishing)]).toEqual([[], ['jahat.example']]);
  expect(await corpus.selectNumber(raw('SELECT COUNT(*) FROM threat_labels'))).toBe(0);
});
