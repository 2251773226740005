import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { brandJob } from '#core/brand/checks/job.ts';
import { lookalikes } from '#core/brand/lookalikes.ts';
import { datasets } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { listActivity } from '#shared/contract/activity.ts';
import {
  allowName,
  disallowName,
  draftTakedown,
  exportLookalikes,
  getLookalike,
  getProtection,
  listCandidates,
  listLookalikeEvents,
  listLookalikes,
  recheckLookalike,
  trackLookalike,
  updateTakedown,
} from '#shared/contract/brand.ts';
import { updateConnection } from '#shared/contract/connections.ts';
import { exportFindings, listFindings, updateFinding } from '#shared/contract/findings.ts';
import { updateOrganisation } from '#shared/contract/organisation.ts';
import { startBrandInstallation } from '#test/brand.ts';
import { failureOf } from '#test/client.ts';
import { daysAgo } from '#test/fixtures.ts';
import { certificateRow, contact } from '#test/lookup-services.ts';
import { startHttp } from '#test/servers.ts';

let setting;
let ronda;
let services;
beforeAll(async () => {
  setting = await startBrandInstallation();
  ({ ronda, services } = setting);
});
afterAll(() => setting[Symbol.asyncDispose]());

const NS = ['ns1.example.net'];
const subjectsOf = (items) => items.map(({ subject }) => subject).sort();
const phishTank = (...rows) => ['phish_id,url,target', ...rows.map((row, index) => `${index + 1},${row}`)].join('\n');

test('candidates need no look-up, and bad input is refused', async () => {
  const { call } = await setting.begin('Calon', {}, ['dns']);
  const { items } = await call(listCandidates, { domain: 'hxxps://ib.contoh[.]go.id/masuk' });
  expect(items).toContainEqual({ domain: 'c0ntoh.go.id', technique: 'homoglyph' });
  for (const domain of ['co.id', 'bank contoh', '192.0.2.1', ' '])
    expect((await failureOf(call(listCandidates, { domain }))).errors).toHaveProperty('domain');
  expect(services.heard()).toEqual([]);
});

test('a brand in a feed is one finding, with no set-up and no connection', async () => {
  const org = await setting.begin('Umpan', { brands: ['Toko Melati'], domains: ['dompetku.co.id'] });
  await setting.patrol();
  expect((await org.call(getProtection, {})).feeds.outcome).toBe('no_source');
  const listed = [
    'https://www.undian-tokomelati.example/a,Other',
    'https://undian-tokomelati.example/b,Other',
    'https://d0mpetku.example/,Other',
    'https://docs.google.com/forms/d/uji,Toko Melati',
    'https://masuk.dompetku.co.id/alih,Toko Melati',
    'https://tokomeja.example/,Other',
    'https://dompetan.example/,Toko Lain',
  ];
  await ronda.import('phishtank', phishTank(...listed), { name: 'Daftar A' });
  await setting.patrol();
  const found = await org.findings();
  expect(subjectsOf(found)).toEqual([
    'd0mpetku.example',
    'https://docs.google.com/forms/d/uji',
    'undian-tokomelati.example',
  ]);
  expect(found.map(({ severity }) => severity)).toEqual(['high', 'high', 'high']);
  expect(subjectsOf((await org.call(listLookalikes, { view: 'weak' })).items)).toEqual(['dompetan.example']);
  const first = await org.call(listLookalikes, { limit: 2 });
  const second = await org.call(listLookalikes, { limit: 2, cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ score }) => score)).toEqual([75, 65, 65, 35]);
  expect([await org.mailCount(), services.heard()]).toEqual([1, []]);

  // Neither a second source nor reading everything again is news.
  await org.call(updateFinding, { id: found[0].id, status: 'resolved' });
  await ronda.import('phishing-database', 'd0mpetku.example\nundian-tokomelati.example');
  await org.call(updateOrganisation, { brands: ['Toko Melati', 'Merek Baru'] });
  await setting.patrol();
  const again = await org.findings();
  expect(again.map(({ status }) => status)).toEqual(['resolved', 'new', 'new']);
  expect(again.find(({ subject }) => subject === 'd0mpetku.example').sources).toHaveLength(2);
  expect(await org.mailCount()).toBe(1);

  await removeDataset(
    ronda.context,
    (await datasets(ronda.context.corpus).findOne({ where: { name: 'Daftar A' } })).id,
  );
  await setting.patrol();
  const [link] = (await org.call(listLookalikes, { query: 'docs.google[.]com' })).items;
  expect(await org.events(link.id)).toEqual(['listed', 'delisted']);
});

test('the allowlist and the profile set lookalikes aside, and bring them back', async () => {
  const org = await setting.begin('Izin', { brands: ['Kenanga'] });
  await ronda.import('phishing-database', 'promo.kenanga-mitra.example\nkenangan.example\nkenanga-id.example');
  const openAfter = async (endpoint, input) => {
    await ronda.patrol();
    const answer = await org.call(endpoint, input);
    await setting.patrol();
    return [subjectsOf((await org.findings()).filter(({ status }) => status === 'new')), answer];
  };
  const [, entry] = await openAfter(allowName, { value: 'https://www.Kenanga-Mitra.example/' });
  expect((await openAfter(allowName, { value: 'Kenangan' }))[0]).toEqual(['kenanga-id.example']);
  expect((await org.call(getProtection, {})).counts).toMatchObject({ likely: 1, ignored: 2 });
  for (const value of ['kenangan', 'my.id', 'a b'])
    expect((await failureOf(org.call(allowName, { value }))).errors).toHaveProperty('value');
  expect((await failureOf(org.call(trackLookalike, { domain: 'kenangan.example' }))).status).toBe(422);

  const [restored] = await openAfter(disallowName, { id: entry.id });
  expect(restored).toEqual(['kenanga-id.example', 'promo.kenanga-mitra.example']);
  // Undone before any watch has run.
  await org.call(disallowName, await org.call(allowName, { value: 'kenanga' }));
  expect((await org.findings()).filter(({ status }) => status === 'new')).toHaveLength(2);
  expect((await openAfter(updateOrganisation, { brands: [] }))[0]).toEqual([]);
});

test('a lookalike outlives the renaming of its brand, if it resembles the new name', async () => {
  const org = await setting.begin('Ganti', { brands: ['Toko Seroja'] }, ['dns']);
  services.zone['tokoseroja-promo.example'] = { NS };
  const id = await org.track('tokoseroja-promo.example');
  await org.check(id);
  await org.call(updateOrganisation, { brands: ['Seroja'] });
  await setting.patrol();
  expect(await org.call(getLookalike, { id })).toMatchObject({ brand: 'Seroja', isIgnored: false });
  expect([await org.findings(), await org.mailCount()]).toMatchObject([[{ status: 'new' }], 1]);
});

test('a name that is reported with www has the mail and name servers of its domain', async () => {
  const org = await setting.begin('Awalan', { brands: ['Flamboyan'] }, ['dns']);
  const [bare, www] = ['flamboyan-id.example', 'www.flamboyan-id.example'];
  const id = await org.track(www);
  Object.assign(services.zone, { [bare]: { NS, MX: ['10 mx.example.net'] }, [www]: { A: ['192.0.2.4'] } });
  const whole = { isRegistered: true, hasMail: true, hasAddress: true };
  expect(await org.check(id)).toMatchObject({ ...whole, records: { nameServers: NS, addresses: ['192.0.2.4'] } });
  services.zone[www] = 'SERVFAIL';
  expect(await org.check(id)).toMatchObject(whole);
  delete services.zone[www];
  await org.check(id);
  expect(await org.check(id)).toMatchObject({ ...whole, hasAddress: false });
  expect(await org.findings()).toMatchObject([{ status: 'new' }]);
  services.zone[www] = { A: ['192.0.2.5'] };
  expect(await org.check(id)).toMatchObject(whole);
});

test('the daily sweep finds what is registered, and is not fooled by a wildcard or a failure', async () => {
  const org = await setting.begin('Sapu', { domains: ['mawar.example'] }, ['dns']);
  Object.assign(services.zone, {
    'mawar-id.example': { NS, MX: ['10 mx.example.net'] },
    'rnawar.example': { NS, A: ['192.0.2.4'], MX: ['0 '] },
    'mawar.net': { NS: ['ns.mawar.example'] },
    'maw4r.example': 'SERVFAIL',
    'mawae.example': { NS },
    '*.war.example': { A: ['192.0.2.10'] },
    '*.awar.example': { MX: ['10 mx.example.net'] },
    '*.xyz': { A: ['192.0.2.11'] },
  });
  // Only a weak match by its spelling, which must not hide it from the sweep.
  await ronda.import('phishing-database', 'mawae.example');
  await ronda.patrol();
  await Promise.all([ronda.runJob(brandJob), ronda.runJob(brandJob)]);
  await ronda.patrol();
  const { items } = await org.call(listLookalikes, {});
  expect(Object.fromEntries(items.map((item) => [item.subject, item]))).toEqual({
    'mawar-id.example': expect.objectContaining({ isRegistered: true, hasMail: true, servesSite: false }),
    'rnawar.example': expect.objectContaining({ hasAddress: true, hasMail: false, servesSite: null }),
    'mawae.example': expect.objectContaining({ isRegistered: true, isListed: true, isStrong: true }),
    'mawar.net': expect.objectContaining({ isRegistered: true, score: 0 }),
    'ma.war.example': expect.objectContaining({ dnsState: 'wildcard', isRegistered: null }),
    'm.awar.example': expect.objectContaining({ dnsState: 'wildcard' }),
  });
  expect(subjectsOf(await org.findings())).toEqual(['mawae.example', 'mawar-id.example', 'rnawar.example']);
  const [{ sweep }] = (await org.call(getProtection, {})).domains;
  expect(sweep).toMatchObject({ checked: sweep.total, unknown: 1, found: 6, isRunning: false, problem: null });
  expect(services.heard().filter((name) => name === 'mawarr.example')).toHaveLength(1);

  await ronda.runJob(brandJob);
  expect([services.heard(), await org.mailCount()]).toEqual([[], 1]);
});

test('each change alerts once, a failure changes nothing, and a name that stays gone is resolved', async () => {
  const org = await setting.begin('Ubah', { brands: ['Anggrek'] }, ['dns']);
  const id = await org.track('anggrek-resmi.example');
  const days = [];
  const mail = { NS, MX: ['10 mx.example.net'] };
  const zones = [undefined, 'SERVFAIL', { NS }, { NS }, mail, { NS, MX: 'SERVFAIL' }, 'SERVFAIL', undefined, undefined];
  for (const records of [...zones, mail]) {
    services.zone['anggrek-resmi.example'] = records;
    const { dnsState, hasMail } = await org.check(id);
    days.push([dnsState, hasMail, await org.mailCount(), (await org.findings())[0]?.status]);
  }
  expect(days).toEqual([
    ['not_in_dns', false, 0, undefined],
    ['unknown', false, 0, undefined],
    ['registered', false, 1, 'new'],
    ['registered', false, 1, 'new'],
    ['registered', true, 2, 'new'],
    ['registered', true, 2, 'new'],
    ['unknown', true, 2, 'new'],
    ['not_in_dns', false, 3, 'new'],
    ['not_in_dns', false, 3, 'resolved'],
    ['registered', true, 4, 'new'],
  ]);
  expect((await org.events(id)).join(' ')).toBe(
    'found unregistered unknown registered mail unknown unregistered no-mail registered mail',
  );
});

test('only the home page is asked for, and only when the operator allows it', async () => {
  const org = await setting.begin('Situs', { brands: ['Teratai'] }, ['dns']);
  let answer = [200, {}, '<title>Undian Teratai</title><img src="/a.png"><input type="PASSWORD">'];
  using site = await startHttp((_, response) => response.writeHead(answer[0], answer[1]).end(answer[2]));
  const { http } = ronda.context;
  const request = http.request.bind(http);
  // Every request goes to this test's own port in place of 80 and 443.
  using _ = vi
    .spyOn(http, 'request')
    .mockImplementation((url, ...rest) => request(Object.assign(new URL(url), { port: site.port }).href, ...rest));
  services.zone['teratai-undian.example'] = { NS, A: ['127.0.0.1'] };
  const id = await org.track('teratai-undian.example');
  expect([(await org.check(id)).servesSite, site.requests]).toEqual([null, []]);

  await setting.operator.call(updateConnection, { id: 'scans', enabled: true });
  try {
    const page = { title: 'Undian Teratai', namesBrand: true, sha256: expect.stringMatching(/^\w{64}$/) };
    expect(await org.check(id)).toMatchObject({ servesSite: true, asksForPassword: true, page, score: 80 });
    answer = [503];
    expect(await org.check(id)).toMatchObject({ servesSite: true, page });
    answer = [404];
    expect((await org.check(id)).servesSite).toBe(false);
    answer = [302, { location: '/masuk' }];
    expect(await org.check(id)).toMatchObject({
      servesSite: true,
      page: { redirectsTo: expect.stringMatching(/masuk$/) },
    });
    // HTTPS fails here, so HTTP's 404 says nothing of a site that was seen by HTTPS.
    const where = { organisationId: org.organisationId, id };
    const seen = { url: 'https://teratai-undian.example/', namesBrand: true, seenAt: new Date().toISOString() };
    await lookalikes(ronda.context.db).update({ page: seen }, { where });
    answer = [404];
    expect((await org.check(id)).servesSite).toBe(true);
  } finally {
    await setting.operator.call(updateConnection, { id: 'scans', enabled: false });
  }
  expect(site.requests.map(({ url }) => url)).toEqual(['/', '/', '/', '/', '/']);
  expect(await org.mailCount()).toBe(3);
});

test('names in certificate logs are tested against the brands, and a failing log says so', async () => {
  const org = await setting.begin('Sertifikat', { brands: ['Cempaka', 'BCX'] }, ['crtsh']);
  const path = '/crtsh?q=cempaka%3A*&output=json&exclude=expired';
  services.answers[path] = (response) => response.writeHead(502).end('<html>');
  await setting.patrol();
  expect((await org.call(getProtection, {})).names).toMatchObject([
    { sweep: { problem: 'http_error', finishedAt: null } },
    { isSearched: false },
  ]);
  services.answers[path] = [
    certificateRow(1, '*.cempaka-hadiah.example\nmail.cempaka-hadiah.example\nlain.example'),
    certificateRow(2, 'PT Cempaka\ncempaka.masuk.example'),
  ];
  for (const _ of [1, 2]) await setting.patrol();
  const found = await org.findings();
  expect(subjectsOf(found)).toEqual(['cempaka-hadiah.example', 'cempaka.masuk.example']);
  expect(found[0].reasons).toContainEqual({ code: 'lookalike-certificate', value: 'Penerbit' });
  expect([await org.mailCount(), new Set(services.heard())]).toEqual([1, new Set([path])]);
});

test('a takedown request goes to the abuse contact, in either language, and keeps its history', async () => {
  const org = await setting.begin('Lapor', { brands: ['Kamboja'], domains: ['kamboja.example'] }, ['dns', 'rdap']);
  const host = 'kamboja-tarif.example';
  services.zone[host] = { NS, A: ['192.0.2.10'] };
  services.answers[`/registry/domain/${host}`] = {
    objectClassName: 'domain',
    events: [{ eventAction: 'registration', eventDate: daysAgo(2).toISOString() }],
    entities: [contact('registrar', { fn: 'Registrar Uji' }, [contact('abuse', { email: 'abuse@example.net' })])],
  };
  await ronda.import('phishing-database', host, { name: 'Terbuka' });
  await ronda.import('openphish', `https://${host}/terbatas\nhttps://kamboja-terbatas.example/`);
  await ronda.patrol();
  const [{ id }] = (await org.call(listLookalikes, { query: host })).items;
  expect((await org.check(id)).reasons.map(({ code }) => code)).toContain('lookalike-recent');
  expect((await failureOf(org.call(updateTakedown, { id, status: 'sent' }))).code).toBe('no_takedown');

  const toHost = (await org.call(draftTakedown, { id, locale: 'en', to: 'network' })).takedown;
  expect(toHost).toMatchObject({ recipient: '', body: expect.stringContaining('remove the content') });
  const { takedown } = await org.call(draftTakedown, { id, locale: 'id' });
  expect(takedown.recipient).toBe('abuse@example.net');
  for (const words of ['kamboja-tarif[.]example', 'Domain resmi kami adalah kamboja.example', 'Terbuka mencantumkan'])
    expect(takedown.body).toContain(words);

  // Checking a name does not make it Ronda's to pass on.
  services.zone['kamboja-terbatas.example'] = { NS };
  await org.check((await org.call(listLookalikes, { query: 'terbatas' })).items[0].id);
  for (const endpoint of [exportLookalikes, exportFindings]) {
    const text = Buffer.from((await org.call(endpoint, { format: 'csv' })).content).toString();
    expect(text).toContain('kamboja-tarif');
    expect(takedown.body + text).not.toContain('terbatas');
  }

  await org.call(updateTakedown, { id, body: 'Isi\nyang diubah', status: 'sent' });
  expect((await failureOf(org.call(updateTakedown, { id, body: 'Lagi' }))).code).toBe('takedown_sent');
  await org.call(updateTakedown, { id, status: 'removed' });
  const [removed, sent] = (await org.call(listLookalikeEvents, { id })).items;
  expect([removed.type, sent.actor, sent.facts[1].value]).toEqual(['removed', org.user.email, 'Isi\nyang diubah']);
  expect((await org.call(listActivity, { topic: 'brand' })).total).toBe(7);

  for (const endpoint of [getLookalike, listLookalikeEvents, recheckLookalike, draftTakedown, updateTakedown])
    expect((await failureOf(setting.operator.call(endpoint, { id, locale: 'id' }))).status).toBe(404);
});

test("a restricted feed's listing shows to a key neither as a reason nor in the order", async () => {
  const org = await setting.begin('Terbatas', { brands: ['Toko Kenanga'] }, ['dns']);
  const [listed, withMail] = ['tokokenanga-satu.example', 'tokokenanga-dua.example'];
  services.zone[listed] = { NS };
  services.zone[withMail] = { NS, MX: ['surel.example.net'] };
  const ids = [await org.track(listed), await org.track(withMail)];
  await ronda.import('openphish', `https://${listed}/`);
  for (const id of ids) await org.check(id);
  const told = async ({ call }) => {
    const first = await call(listLookalikes, { limit: 1 });
    const second = await call(listLookalikes, { limit: 1, cursor: first.nextCursor });
    const [{ reasons }] = (await call(listFindings, { query: listed })).items;
    return {
      order: [...first.items, ...second.items].map(({ subject }) => subject),
      nextCursor: second.nextCursor,
      reason: reasons.find(({ code }) => code === 'lookalike-listed'),
    };
  };
  expect(await told(org)).toEqual({
    order: [listed, withMail],
    nextCursor: null,
    reason: { code: 'lookalike-listed' },
  });
  expect(await told(await ronda.addKey(org))).toEqual({ order: [withMail, listed], nextCursor: null });
});
