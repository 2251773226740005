import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { raiseFindings } from '#core/findings/raise.ts';
import { saveFeed } from '#core/ingest/feeds.ts';
import { datasets } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { suppliersOf } from '#core/supply-chain/suppliers.ts';
import { incidentWatch } from '#core/watches/suppliers/incident-watch.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { listFindings } from '#shared/contract/findings.ts';
import {
  addSupplier,
  exportSuppliers,
  getSupplier,
  importSuppliers,
  listSuppliers,
  removeSupplier,
  reviewSupplierMatch,
  updateSupplier,
} from '#shared/contract/suppliers.ts';
import { failureOf } from '#test/client.ts';
import { breach, daysAgo, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startDns } from '#test/servers.ts';
import { checkMail, mailJob } from './check-mail.ts';
import { changeSupplier, fieldsOf } from './register.ts';

const zone = {};
const dns = await startDns(zone);
let ronda;
let count = 0;
beforeAll(async () => {
  ronda = await startInstallation({ DNS_SERVERS: dns.address });
});
afterAll(async () => {
  await ronda[Symbol.asyncDispose]();
  dns[Symbol.dispose]();
});

async function organisationWith(...fields) {
  const { call, user } = await ronda.addOrganisation(`Pembeli ${++count}`);
  const ids = [];
  for (const each of fields) ids.push((await call(addSupplier, each)).id);
  await ronda.patrol();
  return {
    ...{ call, ids },
    detail: (index = 0) => call(getSupplier, { id: ids[index] }),
    findings: async () => (await call(listFindings, {})).items,
    mails: async () => (await ronda.outbox()).filter(({ recipient }) => recipient === user.email),
    upload: (text, input = {}, name = 'a.csv') => call(importSuppliers, input, { file: new File([text], name) }),
  };
}

async function arrive(format, content, options) {
  await ronda.import(format, content, options);
  await ronda.patrol();
}

test('with no source the risk is unknown, and a domain alone is enough', async () => {
  const { detail } = await organisationWith({ domains: ['https://WWW.Hanya.example/kontak'] });
  expect(await detail()).toMatchObject({
    name: 'hanya.example',
    domains: ['hanya.example'],
    risk: 'unknown',
    isPending: false,
    reach: { signals: { claims: { outcome: 'no_source' } }, isMailChecked: false },
  });
});

test.each([
  [{}, 'name', 'Enter a name or a domain'],
  [{ name: 'P* C***** A****' }, 'name', 'masked'],
  [{ name: 'A', domains: ['co.id'] }, 'domains', 'public suffix'],
  [{ domains: ['budi.santoso'] }, 'domains', 'not a domain'],
  [{ name: 'A', domains: ['https://www.instagram.com/tokouji/'] }, 'domains', 'a page on instagram.com'],
  [{ name: 'A', country: 'XX' }, 'country', 'not a country'],
  [{ name: 'SUDAH ADA, PT' }, 'name', 'already in the register'],
  [{ name: 'ada.example' }, 'name', 'already in the register'],
])('%j is refused', async (fields, field, message) => {
  const { call } = await ronda.addOrganisation(`Penolak ${++count}`);
  await call(addSupplier, { name: 'PT Sudah Ada', domains: ['ada.example'] });
  expect((await failureOf(call(addSupplier, fields))).errors).toEqual({ [field]: [expect.stringContaining(message)] });
});

test('a new claim is one finding and one mail for its supplier, and nothing for a namesake', async () => {
  const { ids, call, detail, findings, mails } = await organisationWith(
    { name: 'Kurir Uji', domains: ['kurir.example'] },
    { name: 'PT Kurir Uji', domains: ['kurir-lain.example'], criticality: 'critical' },
  );
  await arrive('ransomlook', [post('Kurir Uji Ltd', { website: 'www.kurir.example' })]);
  await arrive('ransomwatch', [post('Kurir Uji', { website: 'kurir.example' })]);
  await call(addSupplier, { name: 'Pemasok Baru' });
  await ronda.patrol();
  expect(await findings()).toMatchObject([
    { kind: 'supplier-claim', severity: 'high', reasons: [{ code: 'supplier-domain' }], sources: { length: 2 } },
  ]);
  expect(await mails()).toMatchObject([{ text: expect.stringContaining('Supplier Kurir Uji: geng uji claims') }]);
  expect((await detail()).factors).toMatchObject([{ code: 'claim', level: 'critical', count: 1 }]);

  const first = await call(listSuppliers, { limit: 2 });
  expect(first).toMatchObject({
    items: [{ id: ids[0] }, { id: ids[1], risk: 'none' }],
    summary: { suppliers: 3, atRisk: 1, toReview: 0 },
  });
  expect((await call(listSuppliers, { cursor: first.nextCursor })).items).toMatchObject([{ name: 'Pemasok Baru' }]);
  expect((await call(listSuppliers, { query: 'KURIR', risk: 'none' })).items).toMatchObject([{ id: ids[1] }]);
  await call(removeSupplier, { id: ids[0] });
  expect(await findings()).toHaveLength(1);
});

test('a match by name waits for review, and the answer outlives later changes', async () => {
  const {
    ids: [id],
    call,
    detail,
    findings,
  } = await organisationWith({ name: 'PT Tinjau Saya', criticality: 'low' });
  await arrive('ransomlook', [post('Tinjau Saya'), post('T***** S***')]);
  const [{ id: findingId, severity }] = await findings();
  expect([severity, await detail()]).toMatchObject(['low', { risk: 'medium', toReview: 1 }]);

  await call(reviewSupplierMatch, { id, findingId, isSupplier: false });
  await call(updateSupplier, { id, criticality: 'critical', aliases: ['Nama Kedua'] });
  await ronda.patrol();
  expect([await findings(), await detail()]).toMatchObject([[{ status: 'false-positive' }], { risk: 'none' }]);

  await call(reviewSupplierMatch, { id, findingId, isSupplier: true });
  await call(updateSupplier, { id, aliases: [] });
  await ronda.patrol();
  expect(await findings()).toMatchObject([
    { status: 'new', severity: 'medium', reasons: [{ code: 'supplier-confirmed' }] },
  ]);
  expect(await detail()).toMatchObject({ risk: 'critical', toReview: 0, criticality: 'critical' });
  expect((await call(listActivity, { topic: 'supply-chain' })).total).toBe(5);

  const outsider = await organisationWith({ name: 'Lain Sekali' });
  for (const asked of [id, outsider.ids[0]])
    expect(
      (await failureOf(outsider.call(reviewSupplierMatch, { id: asked, findingId, isSupplier: false }))).status,
    ).toBe(404);
  for (const endpoint of [getSupplier, updateSupplier, removeSupplier])
    expect((await failureOf(outsider.call(endpoint, { id }))).status).toBe(404);
});

test('adding the domain settles a match by name, one way or the other', async () => {
  await arrive('hibp-breaches', [
    breach('Alfa Uji', { Domain: 'alfa.example' }),
    breach('Beta Uji', { Domain: 'beta.example' }),
  ]);
  const { ids, call, detail } = await organisationWith({ name: 'Alfa Uji' }, { name: 'Beta Uji' });
  await call(updateSupplier, { id: ids[0], domains: ['alfa.example'] });
  expect(await call(updateSupplier, { id: ids[1], domains: ['beta-lain.example'] })).toMatchObject({ isPending: true });
  await ronda.patrol();
  const stateOf = async (index) => (await detail(index)).timeline.find(({ type }) => type === 'breach').state;
  expect([await stateOf(0), await stateOf(1)]).toEqual(['domain', 'dismissed']);

  // What an edit dismissed comes back when the edit is undone. What a person dismissed does not.
  await call(updateSupplier, { id: ids[1], domains: [] });
  expect(await stateOf(1)).toBe('name');
  const { findingId } = (await detail(1)).timeline.find(({ type }) => type === 'breach');
  await call(reviewSupplierMatch, { id: ids[1], findingId, isSupplier: false });
  await call(updateSupplier, { id: ids[1], aliases: ['Beta Dua'] });
  expect(await stateOf(1)).toBe('dismissed');
});

test('an export leaves out what may not be passed on, and does not call that nothing found', async () => {
  const { call, detail } = await organisationWith({ name: 'Tertutup', domains: ['tertutup.example'] });
  await ronda.import('ransomlook', [post('Tertutup', { website: 'tertutup.example' })], { name: 'Terbatas' });
  await datasets(ronda.context.corpus).update({ isRestricted: true }, { where: { name: 'Terbatas' } });
  await arrive('openphish', 'https://tertutup.example/masuk');
  expect((await detail()).factors.map(({ code }) => code)).toEqual(['claim', 'phishing-hosted']);
  const { content } = await call(exportSuppliers, { format: 'csv', risk: 'critical' });
  expect(Buffer.from(content).toString()).toMatch(/"Tertutup".*"Not known",("")?\r\n$/);
});

test('an import and a watch that want the same supplier take turns', async () => {
  const { call, organisationId } = await ronda.addOrganisation('Giliran');
  for (const domain of ['awal.example', 'akhir.example']) await call(addSupplier, { domains: [domain] });
  await ronda.import('ransomlook', [post('Akhir', { website: 'akhir.example' })]);
  const { db } = ronda.context;
  const all = await suppliersOf(db, organisationId);
  const { candidates, save } = await incidentWatch.read(ronda.context, { organisationId }, 0);
  const change = (supplier) => changeSupplier(db, supplier, { ...fieldsOf(supplier), aliases: ['Lain'] });
  const begun = Promise.withResolvers();
  await Promise.all([
    db.transaction(async () => {
      await change(all[0]);
      begun.resolve();
      await sleep(100);
      await change(all.at(-1));
    }),
    begun.promise.then(() =>
      db.transaction(async () => {
        await save();
        await raiseFindings(db, organisationId, candidates, false);
      }),
    ),
  ]);
  expect((await call(listFindings, {})).items).toHaveLength(1);
});

test('credentials and phishing are counts, with no identity, and go with their source', async () => {
  const { call, detail, findings } = await organisationWith({ name: 'PT Gaji Uji', domains: ['gaji.example'] });
  const logins = [
    'rahasia1@gaji.example:sandi-a',
    'https://hr.gaji.example/:rahasia2@mail.gaji.example:sandi-b',
    'https://hr.gaji.example/:rahasia3@surel.example:sandi-c',
    'rahasia4@bukangaji.example:sandi-d',
  ];
  await ronda.import('combo', logins.join('\n'), { name: 'Daftar Gaji' });
  const seen = daysAgo(2).toISOString();
  const pages = [
    `1,http://a.example/,${seen},Gaji Uji`,
    `2,http://b.example/,${seen},Lain`,
    `3,http://web.gaji.example/x,${seen},Other`,
  ];
  await arrive('phishtank', ['phish_id,url,submission_time,target', ...pages].join('\n'));
  const supplier = await detail();
  expect(supplier.factors.map(({ code, count }) => `${code} ${count}`)).toEqual([
    'phishing-hosted 1',
    'staff-credentials 2',
    'site-credentials 1',
    'phishing-imitated 1',
  ]);
  const exported = Buffer.from((await call(exportSuppliers, { format: 'csv' })).content).toString();
  expect(JSON.stringify([supplier, exported, await findings()])).not.toMatch(/rahasia|sandi-|hr\.gaji/);

  await removeDataset(
    ronda.context,
    (await datasets(ronda.context.corpus).findOne({ where: { name: 'Daftar Gaji' } })).id,
  );
  expect((await detail()).timeline.map(({ type }) => type)).not.toContain('credentials');
});

test('mail is looked up only once DNS is on, once a day, and a failure changes nothing', async () => {
  const { detail } = await organisationWith({ domains: ['surat.example'] });
  const checkNow = () => checkMail(ronda.context, new AbortController().signal, 'all');
  const asked = () => dns.questions.splice(0).filter((name) => name === 'surat.example').length;
  await ronda.runJob(mailJob);
  expect(dns.questions).toEqual([]);

  await saveFeed(ronda.context.db, 'dns', { enabled: true });
  await Promise.all([ronda.runJob(mailJob), ronda.runJob(mailJob)]);
  await ronda.runJob(mailJob);
  expect([asked(), (await detail()).factors]).toMatchObject([1, [{ code: 'mail-open' }]]);

  Object.assign(zone, { 'surat.example': 'SERVFAIL', '_dmarc.surat.example': 'SERVFAIL' });
  await checkNow();
  expect((await detail()).risk).toBe('medium');
  Object.assign(zone, { 'surat.example': ['v=spf1 -all'], '_dmarc.surat.example': ['v=DMARC1; p=reject'] });
  await checkNow();
  expect(await detail()).toMatchObject({
    risk: 'none',
    timeline: [{ dmarc: 'reject' }, { dmarc: 'missing' }, { type: 'added' }],
  });
});

test('an import previews, completes what is there, leaves bad rows out, and reads its own export', async () => {
  const { call, detail, upload } = await organisationWith({
    domains: ['lama.example'],
    criticality: 'high',
    contact: '+62 21 555',
  });
  const file = [
    'Nama;Domain;Negara;Kekritisan;Nama lain',
    'PT Lama;lama.example, lama.co.id;Indonesia;;',
    'Baru, Inc.;;sg;kritis;"Satu, Dua; Tiga"',
    'Salah;salah domain;Atlantis;penting;',
    'BARU;-;;;',
  ].join('\r\n');
  const preview = await upload(file, { dryRun: true });
  expect(preview.rows.map(({ outcome }) => outcome)).toEqual(['updated', 'added', 'unchanged']);
  expect(preview.errors.map(({ row, column }) => `${column}${row}`)).toEqual(['B4', 'C4', 'D4']);
  expect((await call(listSuppliers, {})).total).toBe(1);

  expect(await upload(file)).toEqual(preview);
  expect(await detail()).toMatchObject({
    name: 'PT Lama',
    domains: ['lama.example', 'lama.co.id'],
    criticality: 'high',
    contact: '+62 21 555',
  });
  expect((await call(listSuppliers, { query: 'tiga' })).items).toMatchObject([
    { aliases: ['Satu, Dua', 'Tiga'], country: 'SG' },
  ]);
  for (const format of ['csv', 'xlsx']) {
    const { content, name } = await call(exportSuppliers, { format });
    expect(await upload(content, {}, name)).toMatchObject({
      rows: [{ outcome: 'unchanged' }, { outcome: 'unchanged' }],
      errors: [],
    });
  }
  expect((await failureOf(upload('Negara\nID'))).errors.file).toEqual([
    'The file needs a column named Name or Domains',
  ]);
});
