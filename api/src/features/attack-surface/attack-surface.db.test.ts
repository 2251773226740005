import { setDefaultCACertificates } from 'node:tls';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { assets } from '#core/attack-surface/assets.ts';
import { scans } from '#core/attack-surface/scans.ts';
import { saveFeed } from '#core/ingest/feeds.ts';
import { datasets } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { quotas } from '#core/quota/quota.ts';
import { plans, subscriptions } from '#core/quota/subscription.ts';
import { dayOf, endOfDay } from '#platform/days.ts';
import * as api from '#shared/contract/attack-surface.ts';
import { listFindings, updateFinding } from '#shared/contract/findings.ts';
import { updateOrganisation } from '#shared/contract/organisation.ts';
import { failureOf } from '#test/client.ts';
import { affecting, cpeMatch, epssFile, listRecord, nvdCve, nvdPage, scored } from '#test/cve-fixtures.ts';
import {
  approveLoopback,
  authority,
  HARDENED,
  HOME,
  issued,
  soundZone,
  startEstate,
  switchScansOn,
} from '#test/estate.ts';
import { daysAgo, kevCatalogue } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { certificateRow } from '#test/lookup-services.ts';
import { scanAllNow, scanJob, takeNext } from './scan-job.ts';

setDefaultCACertificates([authority.cert]);

const estate = await startEstate();
const { zone, sites, servers } = estate;
const before = (product, versionEndExcluding) => affecting(cpeMatch(product, { versionEndExcluding }));
const running = (server) => ({ ...HARDENED, server });
const mysqlGreeting = Buffer.from('\x4a\0\0\0\x0a8.0.36\0abcd');

let ronda;
let db;
beforeAll(async () => {
  ronda = await startInstallation({ ...estate.settings, RONDA_SCAN_TIMEOUT: '5' });
  ({ db } = ronda.context);
  await switchScansOn(ronda);
  await ronda.import(
    'nvd',
    nvdPage([
      nvdCve('CVE-2099-0001', before('f5:nginx', '1.20.1'), scored(9.8)),
      nvdCve('CVE-2099-0002', before('f5:nginx', '1.13.3'), scored(5.3)),
      nvdCve('CVE-2099-0003', before('f5:nginx', '1.4.0'), scored(7.5)),
    ]),
  );
});
afterAll(async () => {
  await ronda[Symbol.asyncDispose]();
  estate[Symbol.dispose]();
});

/** An organisation with a sound domain as its asset. Its first scan waits until `scan`. */
async function monitor(label) {
  const domain = `${label}.example`;
  Object.assign(zone, soundZone(domain));
  estate.lookups.answers[`/crtsh?q=${domain}&output=json`] = [];
  const owner = await ronda.addOrganisation(label, { domains: [domain] });
  const { call, organisationId } = owner;
  const { id } = await call(api.addAsset, { domain, consent: true });
  await call(api.cancelScan, { id });
  const asset = async () => (await call(api.listAssets, {})).items[0];
  const findings = async (status = 'open') => (await call(listFindings, { status, limit: 100 })).items;
  return {
    ...{ ...owner, id, domain, asset, findings },
    where: { organisationId },
    hosts: async () => (await call(api.listHosts, { id, limit: 100 })).items,
    open: async () => (await findings()).map((f) => `${f.subject} ${f.evidence.cve ?? f.reasons[0].code}`).sort(),
    mails: async () => (await ronda.outbox()).filter(({ recipient }) => recipient === owner.user.email),
    async scan() {
      const { id: scanId } = await call(api.startScan, { id });
      await ronda.runJob(scanJob);
      const { items } = await call(api.listScanChanges, { id, scanId, limit: 100 });
      const lines = items.map(({ type, subject, cve, reason, from, to }) =>
        [type, subject, cve ?? reason?.code, ...(type === 'certificate' ? [] : [from, to])].filter(Boolean).join(' '),
      );
      return { ...(await asset()).latestScan, changes: lines.sort() };
    },
  };
}

test('a scan finds what was planted, and then exactly what was fixed', async () => {
  const bank = await monitor('bank');
  await approveLoopback(ronda, bank);
  const www = `www.bank.example:${servers.https.port}`;
  delete zone['_dmarc.bank.example'];
  zone['www.bank.example'] = HOME;
  zone['undian-2019.bank.example'] = { CNAME: ['hilang.hosting.example'] };
  estate.lookups.answers['/crtsh?q=bank.example&output=json'] = [
    certificateRow(1, 'undian-2019.bank.example\nmati.bank.example'),
  ];
  sites['www.bank.example'] = { tls: issued(['www.bank.example'], { until: -2 }), headers: running('nginx/1.10.3') };

  expect(await bank.scan()).toMatchObject({ status: 'done', gaps: [], changeCount: null, score: 31 });
  expect(await bank.open()).toEqual([
    'bank.example asset-dmarc-missing',
    'undian-2019.bank.example asset-alias-dangling',
    'www.bank.example CVE-2099-0001',
    'www.bank.example CVE-2099-0002',
    `${www} asset-certificate-expired`,
  ]);
  expect((await bank.findings()).filter(({ evidence }) => evidence.confidence === 'possible')).toHaveLength(2);
  expect((await bank.hosts())[0].services).toContainEqual(
    expect.objectContaining({
      name: 'ssh',
      banner: 'SSH-2.0-OpenSSH_9.9',
      technologies: [expect.objectContaining({ version: '9.9' })],
    }),
  );
  await ronda.patrol();
  expect((await bank.scan()).changes).toEqual([]);
  await ronda.patrol();
  expect(await bank.mails()).toHaveLength(1);

  zone['_dmarc.bank.example'] = ['v=DMARC1; p=reject'];
  delete zone['undian-2019.bank.example'];
  sites['www.bank.example'] = { headers: running('nginx/1.18.0') };
  expect((await bank.scan()).changes).toEqual([
    `certificate ${www}`,
    'dmarc bank.example v=DMARC1; p=reject',
    'host-removed undian-2019.bank.example',
    'problem-fixed bank.example asset-dmarc-missing',
    'problem-fixed undian-2019.bank.example asset-alias-dangling',
    'problem-fixed www.bank.example CVE-2099-0002',
    `problem-fixed ${www} asset-certificate-expired`,
    'technology www.bank.example nginx 1.10.3 nginx 1.18.0',
  ]);
  expect(await bank.open()).toEqual(['www.bank.example CVE-2099-0001']);
  expect(await bank.findings('resolved')).toHaveLength(4);
  expect((await bank.call(api.getAsset, { id: bank.id })).trend.map(({ score }) => score)).toEqual([31, 31, 80]);

  await bank.call(updateFinding, { id: (await bank.findings())[0].id, status: 'false-positive' });
  expect((await bank.asset()).grade).toEqual({ letter: 'A', score: 100, reasons: [] });
  delete zone['_dmarc.bank.example'];
  await bank.scan();
  expect(await bank.open()).toEqual(['bank.example asset-dmarc-missing']);
  const { content } = await bank.call(api.exportHosts, { id: bank.id, format: 'csv' });
  expect(Buffer.from(content).toString()).toMatch(/www\.bank\.example.*127\.0\.0\.1.*nginx 1\.18\.0/);
});

test('an unverified domain is refused before any connection, and a lapsed one is hidden', async () => {
  const shop = await monitor('toko');
  delete zone['_dmarc.toko.example'];
  await shop.scan();
  const [connections] = [estate.connections(), estate.lookups.heard()];
  await claims(db).create({ ...shop.where, kind: 'domain', value: 'belum.example', token: '-', status: 'pending' });
  for (const domain of ['belum.example', 'bank.example', 'nottoko.example', 'co.id', '127.0.0.1', 'a.toko.example'])
    expect((await failureOf(shop.call(api.addAsset, { domain, consent: true }))).errors.domain).toHaveLength(1);
  expect((await failureOf(shop.call(api.addHost, { id: shop.id, name: 'www.bank.example' }))).status).toBe(422);

  await shop.call(api.startScan, { id: shop.id });
  await claims(db).update({ status: 'lapsed' }, { where: shop.where });
  await ronda.runJob(scanJob);
  expect([estate.connections(), estate.lookups.heard()]).toEqual([connections, []]);
  expect(await shop.asset()).toMatchObject({ state: 'unverified', grade: null, hostCount: 0, latestScan: null });
  expect(await shop.open()).toEqual([]);
  for (const endpoint of [api.startScan, api.getAsset, api.listHosts, api.listProblems, api.listScans, api.exportHosts])
    expect((await failureOf(shop.call(endpoint, { id: shop.id, format: 'csv' }))).code).toBe('asset_not_verified');

  await claims(db).destroy({ where: shop.where });
  await claims(db).create({ ...shop.where, kind: 'domain', value: shop.domain, token: '-', status: 'verified' });
  await ronda.patrol();
  expect(await shop.open()).toEqual(['toko.example asset-dmarc-missing']);
});

test("outside approved ranges there are only web requests under the organisation's own names", async () => {
  const site = await monitor('situs');
  zone['www.situs.example'] = { CNAME: ['tepi.cdn.example'] };
  zone['tepi.cdn.example'] = HOME;
  sites['situs.example'] = {
    status: 302,
    headers: { ...HARDENED, location: `https://tepi.cdn.example:${servers.https.port}/` },
  };
  estate.requests.length = 0;
  const knocks = servers.ssh.sockets.length + servers.other.sockets.length;
  await site.scan();
  expect(servers.ssh.sockets.length + servers.other.sockets.length).toBe(knocks);
  expect([...new Set(estate.requests)].sort()).toEqual(['situs.example', 'www.situs.example']);
  expect(await site.call(api.getAsset, { id: site.id })).toMatchObject({
    outsideCount: 2,
    related: [{ name: 'tepi.cdn.example', by: 'CNAME', of: 'www.situs.example' }],
  });

  await approveLoopback(ronda, site);
  estate.banners.other = mysqlGreeting;
  await site.scan();
  estate.banners.other = 'halo\r\n';
  expect(await site.open()).toEqual([`127.0.0.1:${servers.other.port} asset-port-exposed`]);
  expect(servers.ssh.sockets.length + servers.other.sockets.length).toBe(knocks + 2);

  zone['situs.example'] = { TXT: ['v=spf1 -all'] };
  delete zone['www.situs.example'];
  expect((await site.scan()).changes.join(), 'no name leads to the port, so it was not rechecked').not.toMatch('fixed');
  expect(await site.open()).toEqual([`127.0.0.1:${servers.other.port} asset-port-exposed`]);
});

test('discovery uses own data and certificates, and a wildcard adds no guess', async () => {
  const campus = await monitor('kampus');
  Object.assign(zone, {
    '*.kampus.example': HOME,
    'siakad.kampus.example': { CNAME: ['kampus.example'] },
    'x7.lab.kampus.example': HOME,
    'rahasia.lab.kampus.example': HOME,
  });
  sites['siakad.kampus.example'] = {
    tls: issued(['siakad.kampus.example', 'rahasia.lab.kampus.example', 'lms.kampus.example', 'lain.example']),
  };
  await ronda.import(
    'combo',
    'https://x7.lab.kampus.example/:budi:Sandi-uji-1\nhttps://salah-ketik.kampus.example/:ani:Sandi-uji-2',
  );
  await campus.call(api.addHost, { id: campus.id, name: 'https://Wisuda.kampus.example/' });
  await campus.scan();
  expect((await campus.hosts()).map(({ name, sources, isWildcard }) => [name, sources[0], isWildcard]).sort()).toEqual([
    ['kampus.example', 'domain', false],
    ['lms.kampus.example', 'named', true],
    ['rahasia.lab.kampus.example', 'named', false],
    ['siakad.kampus.example', 'word-list', false],
    ['wisuda.kampus.example', 'added', true],
    ['x7.lab.kampus.example', 'own-data', false],
  ]);
  expect((await campus.call(api.getAsset, { id: campus.id })).wildcards).toEqual(['kampus.example']);
  expect(await campus.call(api.listHosts, { id: campus.id, query: '.LAB.', limit: 1 })).toMatchObject({
    total: 2,
    items: [{}],
  });
});

test('a wildcard that dangles is one finding, and one that fails hides no host', async () => {
  const agency = await monitor('dinas');
  zone['*.dinas.example'] = { CNAME: ['hilang.hosting.example'] };
  await agency.scan();
  const dangling = '*.dinas.example asset-alias-dangling';
  expect(await agency.open()).toEqual([dangling]);

  zone['*.dinas.example'] = 'SERVFAIL';
  zone['arsip-lama.dinas.example'] = HOME;
  estate.lookups.answers['/crtsh?q=dinas.example&output=json'] = [certificateRow(1, 'arsip-lama.dinas.example')];
  expect((await agency.scan()).changes).toEqual(['host-added arsip-lama.dinas.example 127.0.0.1']);
  delete zone['*.dinas.example'];
  expect((await agency.scan()).changes).toEqual([`problem-fixed ${dangling}`]);
});

test('SPF that goes from neutral to passing everyone is news', async () => {
  const post = await monitor('pos');
  zone['pos.example'].TXT = ['v=spf1 ?all'];
  await post.scan();
  await ronda.patrol();
  zone['pos.example'].TXT = ['v=spf1 +all'];
  expect((await post.scan()).changes).toContain('problem-found pos.example asset-spf-open');
  await ronda.patrol();
  expect([await post.open(), (await post.mails()).length]).toEqual([['pos.example asset-spf-open'], 2]);
});

test('a mistyped host is shown as checked, and can be removed', async () => {
  const { id, call, scan, hosts } = await monitor('ketik');
  const { id: hostId } = await call(api.addHost, { id, name: 'wwww.ketik.example' });
  await scan();
  const [domain, mistyped] = await hosts();
  expect(mistyped).toMatchObject({ addresses: [], checkedAt: expect.any(String) });
  expect((await failureOf(call(api.removeHost, { id, hostId: domain.id }))).code).toBe('host_in_use');
  await call(api.removeHost, { id, hostId });
  expect(await hosts()).toHaveLength(1);
});

test('a failed check closes nothing, and a host that hangs holds up no other', async () => {
  const firm = await monitor('usaha');
  delete zone['_dmarc.usaha.example'];
  zone['promo.usaha.example'] = { CNAME: ['hilang.hosting.example'] };
  for (const name of ['www', 'api', 'app'].map((label) => `${label}.usaha.example`)) {
    zone[name] = HOME;
    sites[name] = { headers: { server: 'nginx/1.18.0' } };
  }
  await firm.scan();
  const open = await firm.open();
  expect(open).toHaveLength(8);

  zone['_dmarc.usaha.example'] = zone['promo.usaha.example'] = 'SERVFAIL';
  estate.lookups.answers['/crtsh?q=usaha.example&output=json'] = (response) => response.writeHead(502).end();
  sites['www.usaha.example'].hangs = true;
  Object.assign(sites['api.usaha.example'], { status: 503, headers: {} });
  sites['app.usaha.example'].headers = { server: 'nginx' };
  zone['blog.usaha.example'] = HOME;
  expect(await firm.scan()).toMatchObject({
    changes: ['host-added blog.usaha.example 127.0.0.1'],
    gaps: [{ code: 'mail' }, { code: 'log-failed' }, { code: 'hosts', count: 3 }],
  });
  zone['usaha.example'] = 'SERVFAIL';
  expect(await firm.scan()).toMatchObject({ status: 'failed', failure: 'scan_dns_failed' });
  expect(await firm.open()).toEqual(open);
});

test('a scan shows progress, is not started twice, and keeps nothing when cancelled', async () => {
  const slow = await monitor('lambat');
  const { id, call } = slow;
  delete zone['_dmarc.lambat.example'];
  // The scan waits for the log until the test is done with it.
  let waiting;
  estate.lookups.answers['/crtsh?q=lambat.example&output=json'] = (response) => {
    waiting = response;
  };
  await call(api.startScan, { id });
  const job = ronda.runJob(scanJob);
  await vi.waitUntil(async () => waiting && (await slow.asset()).latestScan.progress, {
    timeout: 150_000,
    interval: 200,
  });
  expect((await failureOf(call(api.startScan, { id }))).code).toBe('in_queue');
  await call(api.cancelScan, { id });
  await job;
  waiting.end('[]');
  expect(await slow.asset()).toMatchObject({ grade: null, latestScan: { status: 'cancelled' } });
  expect([await slow.open(), estate.requests.includes(slow.domain)]).toEqual([[], false]);
});

test('CVEs are matched again when a feed changes, and one CVE on one host is one finding', async () => {
  const office = await monitor('kantor');
  const { id, call } = office;
  const [{ id: hostId }] = await office.hosts();
  const ranked = async () =>
    (await call(api.listProblems, { id, of: 'vulnerabilities' })).items.map(({ vulnerability }) => vulnerability.cve);
  sites['kantor.example'] = { headers: { ...running('nginx/1.18.0'), 'x-powered-by': 'PHP/7.4.3' } };
  await office.scan();
  await ronda.patrol();
  const connections = estate.connections();

  const both = affecting(...['php:php', 'f5:nginx'].map((name) => cpeMatch(name, { versionEndExcluding: '8.0' })));
  await ronda.import(
    'nvd',
    nvdPage([nvdCve('CVE-2099-0010', both, scored(5)), nvdCve('CVE-2099-0011', before('php:php', '8.0'), scored(4))]),
  );
  await ronda.import('cvelist', listRecord('CVE-2099-0010'));
  await ronda.patrol();
  const twice = (await office.findings()).filter(({ evidence }) => evidence.cve === 'CVE-2099-0010');
  expect(twice).toMatchObject([{ sources: [{ name: 'NVD' }, { name: 'CVE List' }] }]);
  expect([await ranked(), (await office.mails()).length]).toEqual([
    ['CVE-2099-0001', 'CVE-2099-0010', 'CVE-2099-0011'],
    2,
  ]);

  await ronda.import('epss', epssFile('2026-03-01T00:00:00Z', 'CVE-2099-0010,0.6,0.99'));
  await ronda.patrol();
  expect([(await ranked())[0], (await office.mails()).length]).toEqual(['CVE-2099-0010', 2]);
  await ronda.import('kev', kevCatalogue('2026-03-01', { cveID: 'CVE-2099-0011', dateAdded: daysAgo(0) }));
  await ronda.patrol();
  expect([await ranked(), (await office.mails()).length]).toEqual([
    ['CVE-2099-0011', 'CVE-2099-0010', 'CVE-2099-0001'],
    3,
  ]);

  await call(api.declareSoftware, { id, hostId, product: 'PHP', version: '8.3.1' });
  await call(api.declareSoftware, { id, hostId, product: 'nginx', version: '1.18.0' });
  expect(
    (await failureOf(call(api.declareSoftware, { id, hostId, product: 'nginx', version: 'terbaru' }))).status,
  ).toBe(422);
  expect((await office.findings()).map(({ evidence }) => evidence.confidence)).toEqual(['confirmed', 'confirmed']);
  await call(api.withdrawSoftware, { id, softwareId: (await office.hosts())[0].declared[0].id });
  expect(await office.open()).toContain('kantor.example CVE-2099-0011');

  await ronda.import(
    'nvd',
    nvdPage([nvdCve('CVE-2099-0010', { vulnStatus: 'Rejected', lastModified: new Date().toISOString() })]),
  );
  await removeDataset(ronda.context, (await datasets(ronda.context.corpus).findOne({ where: { format: 'kev' } })).id);
  await ronda.patrol();
  expect([await ranked(), estate.connections()]).toEqual([['CVE-2099-0001', 'CVE-2099-0011'], connections]);
});

test('the daily scan runs once, and not while stopped, expired or switched off', async () => {
  const daily = await monitor('harian');
  const { id, call, where } = daily;
  const scanCount = () => scans(db).count({ where: { ...where, status: 'done' } });
  async function afterItsTime() {
    await assets(db).update({ nextScanAt: daysAgo(1) }, { where });
    await Promise.all([ronda.runJob(scanJob), ronda.runJob(scanJob)]);
    return scanCount();
  }
  const expireAt = (expiresAt) => subscriptions(db).update({ expiresAt }, { where });
  const endOf = (days) => endOfDay(dayOf(daysAgo(-days), 'Asia/Jakarta'), 'Asia/Jakarta');

  expect((await call(api.updateAsset, { id, scanAt: '08:30' })).nextScanAt).toMatch(/T01:30:00/);
  await call(updateOrganisation, { timeZone: 'Asia/Jayapura' });
  expect((await daily.asset()).nextScanAt).toMatch(/T23:30:00/);
  await call(updateOrganisation, { timeZone: 'Asia/Jakarta' });
  expect(await afterItsTime()).toBe(1);
  expect(await call(api.updateAsset, { id, isStopped: true })).toMatchObject({ state: 'stopped', nextScanAt: null });
  expect(await afterItsTime()).toBe(1);
  await expireAt(endOf(3));
  expect(await call(api.updateAsset, { id, isStopped: false })).toMatchObject({ state: 'active', daysLeft: 3 });
  await expireAt(endOf(0));
  expect((await daily.asset()).state).toBe('expires-today');
  await expireAt(daysAgo(1));
  expect([await afterItsTime(), await daily.asset()]).toMatchObject([1, { state: 'expired', grade: { letter: 'A' } }]);
  expect((await failureOf(call(api.startScan, { id }))).code).toBe('license_expired');

  await expireAt(null);
  await saveFeed(db, 'scans', { enabled: false });
  expect([await afterItsTime(), (await failureOf(call(api.startScan, { id }))).code]).toEqual([1, 'scans_off']);
  await switchScansOn(ronda);

  const stopping = new AbortController();
  estate.lookups.answers['/crtsh?q=harian.example&output=json'] = (response) => {
    stopping.abort(new Error('stopped'));
    response.end('[]');
  };
  await call(api.startScan, { id });
  await expect(scanJob.run(ronda.context, { signal: stopping.signal })).rejects.toThrow('stopped');
  expect((await daily.asset()).latestScan.status, 'a worker that stops gives its scan back').toBe('queued');
  await scans(db).update(
    { status: 'running', attempt: 1, activeAt: daysAgo(1) },
    { where: { ...where, status: 'queued' } },
  );
  await ronda.runJob(scanJob);
  expect(await scanCount(), "a dead worker's scan is taken over").toBe(2);

  await assets(db).update({ isStopped: true }, { where: { organisationId: [...Array(where.organisationId).keys()] } });
  await scanAllNow(ronda.context, new AbortController().signal);
  expect(await scanCount()).toBe(3);
});

test("an organisation's many scans do not keep another's waiting", async () => {
  const [large, small] = [await monitor('besar'), await monitor('kecil')];
  const add = ({ where, id: assetId }, status) =>
    scans(db).create({ ...where, assetId, status, attempt: 0, gaps: [], activeAt: new Date() });
  const [, waiting, other] = [await add(large, 'running'), await add(large, 'queued'), await add(small, 'queued')];
  expect([(await takeNext(db)).id, (await takeNext(db)).id]).toEqual([other.id, waiting.id]);
  for (const { call, id } of [large, small]) await call(api.cancelScan, { id });
});

test("the plan limits assets, and one organisation cannot reach another's", async () => {
  const [first, second] = [await monitor('satu'), await monitor('dua')];
  const plan = await plans(db).create({ name: 'Kecil', isDefault: false, limits: { assets: 1 } });
  await quotas(db).update({ planId: plan.id }, { where: first.where });
  await claims(db).create({ ...first.where, kind: 'domain', value: 'tiga.example', token: '-', status: 'verified' });
  const another = { domain: 'tiga.example', consent: true };
  expect((await failureOf(first.call(api.addAsset, another))).code).toBe('limit_assets');

  const [{ id: hostId }] = await first.hosts();
  const input = {
    id: first.id,
    hostId,
    name: 'a.satu.example',
    product: 'nginx',
    version: '1',
    format: 'csv',
    scanId: 1,
    softwareId: 1,
  };
  for (const endpoint of Object.values(api).filter(({ path }) => path?.includes('{id}')))
    expect((await failureOf(second.call(endpoint, input))).status, endpoint.summary).toBe(404);
  expect((await failureOf(second.call(api.getHost, { id: second.id, hostId }))).status).toBe(404);

  await first.call(api.removeAsset, { id: first.id });
  expect(await first.call(api.addAsset, another)).toMatchObject({ latestScan: { status: 'queued' } });
});
