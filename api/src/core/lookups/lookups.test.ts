import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { HttpClient } from '#platform/net/http-client.ts';
import { lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { certificateRow, contact, startLookupServices } from '#test/lookup-services.ts';
import { saveFeed } from '../ingest/feeds.ts';
import { lookUpCertificates } from './crtsh.ts';
import { lookUpDns } from './dns.ts';
import { fetchJson } from './fetch-json.ts';
import { lookUpExposure } from './internetdb.ts';
import { lookUpMailHygiene } from './mail-hygiene.ts';
import { lookUpRegistration } from './rdap.ts';
import { lookupServices } from './services.ts';

const services = await startLookupServices();
const { zone, answers, web } = services;
let ronda;
let context;
beforeAll(async () => {
  ronda = await startInstallation(services.settings);
  context = ronda.context;
  for (const id of Object.keys(lookupServices)) await saveFeed(context.db, id, { enabled: true });
});
afterAll(async () => {
  await ronda[Symbol.asyncDispose]();
  services[Symbol.dispose]();
});

const replying = (status, body, headers) => (response) => response.writeHead(status, headers).end(body);

test.each([
  `${'a'.repeat(56)}.onion`,
  'Forum.I2P.',
  'kasir.internal',
  '1.0.0.10.in-addr.arpa',
  'localhost',
  '10.1.2.3',
  '100.64.0.1',
  '127.0.0.1',
  'fd00::1',
  '::ffff:c0a8:101',
  'budi@example.com',
  'example.com/../rahasia',
])('no service hears of %s', async (host) => {
  services.heard();
  for (const lookUp of [lookUpDns, lookUpMailHygiene, lookUpRegistration, lookUpCertificates, lookUpExposure])
    expect(await lookUp(context, host)).toEqual({ state: 'withheld' });
  expect(services.heard()).toEqual([]);
});

describe('DNS', () => {
  const recordsOf = async (host) =>
    Object.fromEntries((await lookUpDns(context, host)).data.records.map(({ type, values }) => [type, values]));

  test('gives each type of a name, and the PTR of an address', async () => {
    zone[`1.${'0.'.repeat(23)}8.b.d.0.1.0.0.2.ip6.arpa`] = { PTR: ['enam.example.com'] };
    const MX = ['10 surat.example.com', '20 cadangan.example.com'];
    expect(await recordsOf('example.com')).toEqual({ ...zone['example.com'], CNAME: [], MX });
    expect(await recordsOf('192.0.2.10')).toEqual({ PTR: ['web.example.com'] });
    expect(await recordsOf('2001:db8::1')).toEqual({ PTR: ['enam.example.com'] });
  });

  test('tells no such name from no records, a dangling alias and a failure', async () => {
    Object.assign(zone, {
      'kosong.example': {},
      'alias.example': { CNAME: ['tiada.example'] },
      'rusak.example': 'SERVFAIL',
      'ragu.example': { A: 'SERVFAIL' },
      'sebagian.example': { A: 'SERVFAIL', MX: ['0 .'] },
    });
    expect(await lookUpDns(context, 'tiada.example')).toEqual({ state: 'not_found' });
    expect(Object.values(await recordsOf('kosong.example')).flat()).toEqual([]);
    expect(await recordsOf('alias.example')).toMatchObject({ A: [], CNAME: ['tiada.example'] });
    expect(await recordsOf('sebagian.example')).toMatchObject({ A: null, AAAA: [], MX: ['0 .'] });
    for (const name of ['rusak.example', 'ragu.example'])
      expect(await lookUpDns(context, name)).toEqual({ state: 'failed', problem: 'resolver' });
  });
});

describe('mail hygiene', () => {
  Object.assign(zone, {
    'ketat.example': ['v=spf1 ip4:192.0.2.0/24 -all'],
    'terbuka.example': ['v=spf1 +all'],
    'gagal.example': 'SERVFAIL',
    '_dmarc.gagal.example': 'SERVFAIL',
  });

  test.each([
    [['verifikasi=1', 'v=spf10 -all'], 'missing'],
    [['v=spf1 -all', 'V=SPF1 mx -all'], 'several'],
    [[['v=spf1 a/24 ip6:2001:db8::/32 -a', 'll']], 'fail'],
    [['V=SPF1  MX  ~ALL'], 'softfail'],
    [['v=spf1 ?all'], 'neutral'],
    [['v=spf1 include:ketat.example'], 'neutral'],
    [['v=spf1 all -all'], 'pass'],
    [['v=spf1 ip4:0.0.0.0/0 -all'], 'pass'],
    [['v=spf1 include:terbuka.example -all'], 'pass', 'terbuka.example'],
    [['v=spf1 redirect=ketat.example.'], 'fail', 'ketat.example'],
    [['v=spf1 redirect=terbuka.example ~all'], 'softfail'],
    [['v=spf1 redirect=tiada.example'], 'broken_reference', 'tiada.example'],
    [['v=spf1 include:kasir.internal -all'], 'broken_reference', 'kasir.internal'],
    [['v=spf1 include:%{i}.ketat.example -all'], 'fail'],
    [['v=spf1 include:gagal.example -all'], 'unknown', 'gagal.example'],
    [['v=spf1 redirect=spf.example'], 'too_many_lookups'],
    [[`v=spf1 ${'mx '.repeat(9)}include:ketat.example -all`], 'fail'],
    [[`v=spf1 ${'mx '.repeat(10)}include:ketat.example -all`], 'too_many_lookups'],
    [['v=spf1 -all ipv4:192.0.2.1'], 'invalid'],
    [['v=spf1 ip4:192.0.2.300 -all'], 'invalid'],
  ])('SPF %j is %s', async (records, policy, decidedBy = undefined) => {
    zone['spf.example'] = records;
    const { spf } = (await lookUpMailHygiene(context, 'spf.example')).data;
    expect([spf.policy, spf.decidedBy]).toEqual([policy, decidedBy]);
  });

  const inheritedFrom = 'contoh.co.id';
  test.each([
    [['v=DMARC1;p=Reject; rua=mailto:a@example.com'], [], { policy: 'reject', percent: 100, hasReports: true }],
    [['v=DMARC1; p=none'], ['v=DMARC1; p=reject'], { policy: 'none', hasReports: false }],
    [
      ['v=DMARC1; p = quarantine; pct=25; sp=none'],
      [],
      { policy: 'quarantine', percent: 25, leavesSubdomainsOpen: true },
    ],
    [['v=spf1 -all'], ['v=DMARC1; p=reject'], { policy: 'reject', inheritedFrom }],
    [[], ['v=DMARC1; p=reject; sp=none'], { policy: 'none', inheritedFrom }],
    [['v=DMARC1; p=reject', 'v=DMARC1; p=none'], ['v=DMARC1; p=reject'], { policy: 'several' }],
    [['v=DMARC1; p=tolak'], [], { policy: 'invalid' }],
    [['v=DMARC1; rua=mailto:a@example.com'], [], { policy: 'none' }],
    [[], [], { policy: 'missing' }],
    ['SERVFAIL', ['v=DMARC1; p=reject'], { policy: 'unknown' }],
    [[], 'SERVFAIL', { policy: 'unknown' }],
  ])('DMARC %j under %j is %j', async (own, above, expected) => {
    Object.assign(zone, { '_dmarc.a.b.contoh.co.id': own, '_dmarc.contoh.co.id': above });
    expect((await lookUpMailHygiene(context, 'a.b.contoh.co.id')).data.dmarc).toMatchObject(expected);
  });

  test('fails when neither can be read', async () => {
    expect(await lookUpMailHygiene(context, 'gagal.example')).toEqual({ state: 'failed', problem: 'resolver' });
  });
});

describe('RDAP', () => {
  test('asks the registry of the registrable domain, or of the narrowest range', async () => {
    answers['/registry/ip/2001:db8::1'] = { startAddress: '2001:db8::', endAddress: '2001:db8::ffff' };
    expect((await lookUpRegistration(context, 'vpn.example.com')).data).toEqual({
      name: 'example.com',
      registry: '127.0.0.1',
      registrar: 'Registrar Uji',
      registeredAt: new Date('2001-02-03T04:05:06Z'),
      statuses: ['client transfer prohibited'],
      nameServers: ['ns1.example.net'],
      abuseEmail: 'abuse@example.net',
    });
    expect((await lookUpRegistration(context, '192.0.2.10')).data).toMatchObject({
      name: 'UJI-NET',
      network: { range: '192.0.2.0 - 192.0.2.255', holder: 'PT Jaringan Uji', country: 'ID' },
      abusePhone: '+62.215550100',
    });
    expect((await lookUpRegistration(context, '2001:db8::1')).data.network.range).toBe('2001:db8:: - 2001:db8::ffff');
  });

  test('keeps what it can read of an odd answer', async () => {
    answers['/registry/domain/contoh.go.id'] = {
      objectClassName: 'domain',
      status: 'active',
      events: [
        null,
        { eventAction: 'expiration', eventDate: 'besok' },
        { eventAction: 'registration', eventDate: null },
      ],
      entities: [7, { roles: ['abuse'], vcardArray: 'x' }, contact('registrar', { fn: ' Uji\u202e ' })],
    };
    expect((await lookUpRegistration(context, 'www.contoh.go.id')).data).toEqual({
      ...{ name: 'contoh.go.id', registry: '127.0.0.1', registrar: 'Uji', statuses: [], nameServers: [] },
    });
  });

  test('tells an unknown name from a suffix with no registry, and from a missing bootstrap file', async () => {
    const elsewhere = { ...context, settings: { sources: { rdap: { url: `${web.url}/salah/dns.json` } } } };
    expect(await lookUpRegistration(context, 'tiada.example')).toEqual({ state: 'not_found' });
    expect(await lookUpRegistration(context, 'contoh.test')).toEqual({ state: 'no_registry' });
    expect(await lookUpRegistration(context, '203.0.113.1')).toEqual({ state: 'no_registry' });
    expect(await lookUpRegistration(elsewhere, 'example.com')).toMatchObject({ state: 'failed', httpStatus: 404 });
    expect(services.heard().at(-1)).toBe('/salah/dns.json');
  });
});

describe('crt.sh', () => {
  const path = '/crtsh?q=toko.example&output=json';

  test('counts a certificate once, and keeps only names under the domain', async () => {
    answers[path] = [
      certificateRow(1, 'toko.example\nPT Toko\nbudi@surat.toko.example\nbukantoko.example'),
      certificateRow(9_000_000_000, '*.API.toko.example', { serial_number: 'ab', not_before: '2026-02-01T00:00:00' }),
      certificateRow(3, '*.api.toko.example', { serial_number: 'ab', not_before: '2026-02-01T00:00:00' }),
      certificateRow(4, 'm.bukantoko.example'),
    ];
    expect((await lookUpCertificates(context, 'toko.example')).data).toMatchObject({
      certificates: [
        { id: '9000000000', issuer: 'Penerbit, PT', names: ['*.api.toko.example'], validFrom: new Date('2026-02-01Z') },
        { names: ['toko.example'] },
      ],
      subdomains: ['api.toko.example'],
    });
    answers[path] = [];
    expect(await lookUpCertificates(context, 'toko.example')).toEqual({ state: 'not_found' });
    expect(await lookUpCertificates(context, 'co.id')).toEqual({ state: 'not_applicable' });
  });

  test('leaves out expired certificates when the history is too large, and cuts long lists', async () => {
    answers[path] = replying(200, Buffer.alloc(17 * 2 ** 20, ' '));
    answers[`${path}&exclude=expired`] = [
      certificateRow(
        1,
        lines(2001, (number) => `h${number}.toko.example`),
      ),
    ];
    expect((await lookUpCertificates(context, 'toko.example')).data).toMatchObject({
      isUnexpiredOnly: true,
      subdomains: { length: 2000 },
      subdomainCount: 2001,
    });
  });
});

test('InternetDB gives ports in order and the newest CVEs first, or knows nothing', async () => {
  answers['/internetdb/192.0.2.11'] = { ports: [443, 22], vulns: ['CVE-2099-9999', 'CVE-2099-10000', 'x'], baru: 1 };
  expect((await lookUpExposure(context, '192.0.2.11')).data).toEqual({
    ...{ ports: [22, 443], cves: ['CVE-2099-10000', 'CVE-2099-9999'], cpes: [], hostnames: [], tags: [] },
  });
  expect(await lookUpExposure(context, '192.0.2.12')).toEqual({ state: 'not_found' });
});

describe.each([
  ['RDAP', lookUpRegistration, 'buruk.example', '/registry/domain/buruk.example'],
  ['crt.sh', lookUpCertificates, 'buruk.example', '/crtsh?q=buruk.example&output=json'],
  ['InternetDB', lookUpExposure, '192.0.2.66', '/internetdb/192.0.2.66'],
])('%s fails, and does not answer "nothing",', (_, lookUp, host, path) => {
  test.each([
    ['429', replying(429, '{}'), { problem: 'throttled' }],
    ['a 502 page', replying(502, '<html>Bad Gateway'), { problem: 'http_error', httpStatus: 502 }],
    ['a 404 page', replying(404, '\n<!doctype html>'), { problem: 'http_error', httpStatus: 404 }],
    ['a page sent as 200', replying(200, '<html>Sibuk'), { problem: 'unreadable' }],
    ['an empty body', replying(200, ''), { problem: 'unreadable' }],
    ['half of the JSON', replying(200, '[{"id":'), { problem: 'unreadable' }],
    ['an error as JSON', { errorCode: 500 }, { problem: 'unreadable' }],
    ['other rows', [{ nama: 'x' }], { problem: 'unreadable' }],
    ['a dropped connection', (response) => response.destroy(), { problem: 'unreachable' }],
  ])('on %s', async (_, answer, expected) => {
    answers[path] = answer;
    expect(await lookUp(context, host)).toEqual({ state: 'failed', ...expected });
  });
});

test('a request is bounded in time and size, and obeys the address guard', async () => {
  Object.assign(answers, { '/diam': () => {}, '/macet': (response) => response.write('['), '/besar': [1, 2, 3] });
  const guarded = { ...context, http: new HttpClient({ ...context.settings, allowNetworks: [] }, context.resolver) };
  const problemOf = (from, path, limits) =>
    fetchJson(from, new URL(path, web.url), z.unknown(), limits).catch(({ answer }) => answer.problem);
  expect(await problemOf(context, '/diam', { timeout: 50 })).toBe('timeout');
  expect(await problemOf(context, '/macet', { timeout: 50 })).toBe('timeout');
  expect(await problemOf(context, '/besar', { maxBytes: 4 })).toBe('too_large');
  expect(await problemOf(guarded, '/besar')).toBe('refused');
});

test('a service that says when to come back is left alone until then', async () => {
  using busy = await startLookupServices();
  busy.answers['/192.0.2.10'] = replying(429, '', { 'retry-after': '600' });
  const pointed = { ...context, settings: { sources: { internetdb: { url: busy.web.url } } } };
  for (const ip of ['192.0.2.10', '192.0.2.11'])
    expect(await lookUpExposure(pointed, ip)).toEqual({ state: 'failed', problem: 'throttled' });
  expect(busy.heard()).toEqual(['/192.0.2.10']);
});
