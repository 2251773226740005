import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { read, utils } from 'xlsx';
import { claims } from '#core/access/claims.ts';
import { datasets } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { ledger } from '#core/quota/quota.ts';
import { searchModules } from '#shared/catalog/modules.ts';
import { paidActions } from '#shared/catalog/paid-actions.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { exportFindings, listFindings } from '#shared/contract/findings.ts';
import {
  clearHistory,
  downloadFile,
  exportFormats,
  exportResults,
  getQuota,
  globalSearch,
  listHistory,
  listImportant,
  markImportant,
  openDetail,
  search,
  unmask,
} from '#shared/contract/search.ts';
import { failureOf } from '#test/client.ts';
import { daysAgo, lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { FILES, importCorpus, PLANTED } from '#test/search-corpus.ts';
import { forgetSearchesJob, searches } from './history.ts';

const [PAGES, LOGS, LISTS] = ['dark-web', 'compromise-dataset', 'combo-binder'];

let ronda;
let owner;
let stranger;
beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  stranger = await ronda.addOrganisation('Dua', { domains: ['example.edu'] });
  await importCorpus(ronda);
  await ronda.import(
    'combo',
    lines(230, (n) => `https://banyak.example.com:u${n}:=${PLANTED}${n}`),
    { name: 'Banyak' },
  );
  await ronda.patrol();
});
afterAll(() => ronda[Symbol.asyncDispose]());

const pay = (endpoint, input, member = owner) => member.call(endpoint, { ...input, consent: true });
const idOf = async (segment, query) => (await owner.search(segment, 'all', query)).items[0].id;
const textOf = ({ content }) => Buffer.from(content).toString();
const allowOriginals = (allowsOriginals) =>
  datasets(ronda.context.corpus).update({ allowsOriginals }, { where: { format: 'documents' } });

/** The rows of these databases and, on SQLite, their files. */
async function everythingIn(...names) {
  const files = readdirSync(ronda.env.RONDA_DATA_DIR, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && names.includes(entry.name.startsWith('corpus') ? 'corpus' : 'db'),
  );
  const cells = files.map((entry) => readFileSync(path.join(entry.parentPath, entry.name)));
  for (const database of names.map((name) => ronda.context[name])) {
    // FTS5's own tables are covered by reading the database file.
    const tables = (await database.sequelize.getQueryInterface().showAllTables()).filter(
      (name) => !name.startsWith('record_text_'),
    );
    for (const table of tables)
      cells.push(...(await database.select({ text: `SELECT * FROM \`${table}\``, values: [] })).flatMap(Object.values));
  }
  return cells
    .map((cell) => (cell instanceof Uint8Array ? Buffer.from(cell).toString('latin1') : JSON.stringify(cell)))
    .join();
}

test('each of the nine paid actions needs consent and costs exactly one request', async () => {
  const [page, login] = [await idOf(PAGES, 'kumpulan'), await idOf(LISTS, 'daftar')];
  const question = { segment: LISTS, query: 'banyak.example.com' };
  const { nextCursor } = await pay(search, question);
  const actions = {
    search: [search, question],
    page: [search, { ...question, cursor: nextCursor }],
    globalSearch: [globalSearch, { query: 'example.com' }],
    globalView: [search, { ...question, isFromGlobal: true }],
    pivot: [globalSearch, { query: 'akun_x', type: 'twitter', isPivot: true }],
    detail: [openDetail, { segment: PAGES, id: page }],
    unmask: [unmask, { segment: LISTS, id: login, reason: 'uji' }],
    export: [exportResults, { ...question, format: 'csv' }],
    download: [downloadFile, { segment: PAGES, id: page }],
  };
  expect(Object.keys(actions)).toEqual(paidActions);
  for (const [action, [endpoint, input]] of Object.entries(actions)) {
    const { used } = await owner.call(getQuota, {});
    expect((await failureOf(owner.call(endpoint, input))).errors).toHaveProperty('consent');
    await pay(endpoint, input);
    const last = await ledger(ronda.context.db).findOne({
      where: { organisationId: owner.organisationId },
      order: [['id', 'DESC']],
    });
    expect([last.action, (await owner.call(getQuota, {})).used]).toEqual([action, used + 1]);
  }
});

test("a device's detail separates staff from customers, and only counts what is outside the scope", async () => {
  const id = await idOf(LOGS, 'vpn.example.com');
  const detail = await pay(openDetail, { segment: LOGS, id });
  expect(detail.item.device).toMatchObject({ name: 'LAPTOP-STAF', ip: '198.51.100.4', country: 'ID', family: 'Lumma' });
  expect(detail.onDevice).toMatchObject({
    logins: [{ role: 'own-system' }, { role: 'elsewhere' }],
    otherLogins: 1,
    cookieHosts: ['vpn.example.com'],
    otherCookieHosts: 1,
  });
  expect(JSON.stringify(detail)).not.toMatch(/pribadi|rahasiabudi/);
  expect((await owner.search(LOGS, 'email', 'pelanggan@example.net')).items).toMatchObject([{ role: 'customer' }]);
});

test('another organisation can open, save, download and export no credential or device', async () => {
  for (const segment of [LOGS, LISTS, 'credential-lookout']) {
    for (let id = 1; id <= 16; id++) {
      for (const [endpoint, more] of [[openDetail], [downloadFile], [markImportant, { isImportant: true }]])
        expect((await failureOf(pay(endpoint, { segment, id, ...more }, stranger))).status).toBe(404);
    }
    expect(
      JSON.parse(textOf(await pay(exportResults, { segment, query: 'example.com', format: 'json' }, stranger))).items,
    ).toEqual([]);
  }
  for (const [type, query] of [
    ['ip', '198.51.100.4'],
    ['country', 'ID'],
    ['keyword', 'laptop'],
  ])
    expect(await stranger.search(LOGS, type, query)).toMatchObject({ total: 0, outsideScope: [] });
  // Devices are records too, and no other module may lead to one.
  const [{ device }] = (await owner.search(LOGS, 'all', 'vpn.example.com')).items;
  for (const {
    segments: [segment],
  } of searchModules)
    expect((await failureOf(pay(openDetail, { segment, id: device.id }, stranger))).status).toBe(404);
});

test('a download is masked text, unless originals are allowed and nothing in the file was masked', async () => {
  const id = await idOf(PAGES, 'kumpulan');
  const fileAt = (name) => pay(downloadFile, { segment: PAGES, id, attachment: Object.keys(FILES).indexOf(name) });
  expect(await fileAt('laporan.docx').then((file) => [file.name, textOf(file)])).toEqual([
    'laporan.docx.txt',
    'anggaran rahasia',
  ]);
  expect(await failureOf(fileAt('foto.jpg'))).toMatchObject({ status: 404, code: 'no_file' });

  await allowOriginals(true);
  const photo = await fileAt('foto.jpg');
  expect([photo.name, photo.contentType, Buffer.from(photo.content)]).toEqual([
    'foto.jpg',
    'application/octet-stream',
    FILES['foto.jpg'],
  ]);
  expect(await fileAt('paket.zip').then((file) => [file.name, textOf(file)])).toEqual([
    'paket.zip.txt',
    expect.stringContaining('••••••••@example.com'),
  ]);
  expect((await owner.call(listActivity, {})).items[0]).toMatchObject({ action: 'fileDownloaded' });
  expect((await pay(openDetail, { segment: PAGES, id })).attachments[0]).toMatchObject({
    download: 'original',
    gps: { latitude: -6.5, longitude: 106.75 },
  });
});

test('an export has every row in each format, and says what its sources made it leave out', async () => {
  const rowsOf = async (input) => {
    const file = await pay(exportResults, input);
    if (input.format === 'json') return JSON.parse(textOf(file)).items;
    return utils.sheet_to_json(read(file.content, { raw: true }).Sheets[input.format === 'csv' ? 'Sheet1' : 'Ronda']);
  };
  for (const format of exportFormats) {
    const logins = (await rowsOf({ segment: LISTS, query: 'banyak.example.com', sort: 'oldest', format })).map(
      (row) => row.login ?? row.Login,
    );
    expect(logins.join('\n')).toBe(lines(230, (n) => `u${n}`));
  }
  const victims = await rowsOf({ segment: 'ransomware-monitoring', query: 'contoh', format: 'xlsx' });
  expect(victims.map((row) => row.Victim)).toEqual(['PT Lama Contoh', expect.stringMatching(/^2 rows are left out/)]);
});

test('history is your own, keeps no password, and ends after 30 days', async () => {
  const editor = await ronda.addMember(owner, 'admin');
  await editor.search(LISTS, 'password', `${PLANTED}#dft1`);
  await editor.search(PAGES, 'keyword', `${PLANTED}#dft1`);
  expect((await editor.call(listHistory, { segment: PAGES })).items).toMatchObject([{ query: null }]);
  await editor.search(LISTS, 'keyword', `cari daftar@example.com:${PLANTED}#dft1`);
  await editor.search(LISTS, 'all', 'example.com');
  const { items } = await editor.call(listHistory, { segment: LISTS });
  expect(items.map(({ type, query, total }) => [type, query, total])).toEqual([
    ['all', 'example.com', 236],
    ['keyword', 'cari ••••••••@example.com:••••••••', 0],
    ['password', null, 1],
  ]);
  const arrivals = (
    await Promise.all(['oldest', 'newest'].map((sort) => pay(search, { segment: LISTS, query: 'example.com', sort })))
  ).map(({ items }) => items[0].detectedAt);
  expect([items[0].detectedAt, items[0].lastDetectedAt, items[1].detectedAt]).toEqual([...arrivals, null]);

  const own = { where: { organisationId: owner.organisationId, userId: editor.user.id } };
  await searches(ronda.context.db).update({ searchedAt: daysAgo(30.1) }, { where: { ...own.where, type: 'all' } });
  await ronda.runJob(forgetSearchesJob);
  expect(await searches(ronda.context.db).count(own)).toBe(3);
  await editor.call(clearHistory, { segment: LISTS });
  expect([
    await searches(ronda.context.db).count(own),
    (await owner.call(listHistory, { segment: LISTS })).total > 0,
  ]).toEqual([1, true]);
});

test('a planted password is in no answer but unmask, and in no export, mail, log or database file', async () => {
  await allowOriginals(true);
  const seen = [];
  const isAbsent = (error) => error.status === 404 || Promise.reject(error);
  for (const {
    segments: [segment],
  } of searchModules) {
    for (const query of ['example.com -banyak', 'example.com', PLANTED]) {
      const answer = await owner.search(segment, 'all', query === PLANTED ? 'cuplikan' : query);
      seen.push(answer, textOf(await pay(exportResults, { segment, query, format: 'csv' })));
      if (query === PLANTED)
        expect(
          (await pay(exportResults, { segment, query, format: 'json' }).then(textOf)).includes('"id"'),
          segment,
        ).toBe(false);
      for (const { id } of answer.items.slice(0, 8)) {
        const detail = await pay(openDetail, { segment, id });
        seen.push(detail);
        for (const attachment of [undefined, ...detail.attachments.keys()])
          seen.push(await pay(downloadFile, { segment, id, attachment }).then(textOf, isAbsent));
      }
    }
  }
  seen.push(
    await owner.call(listFindings, {}),
    textOf(await owner.call(exportFindings, { format: 'csv' })),
    await ronda.outbox(),
    ronda.logLines,
  );
  const stored = await everythingIn('db', 'corpus');
  for (const everything of [JSON.stringify(seen), stored])
    expect([everything.includes('pesan@example.com'), everything.match(new RegExp(`.{0,60}${PLANTED}`, 'i'))]).toEqual([
      true,
      null,
    ]);

  for (const [segment, query, password] of [
    [LISTS, 'daftar', 'dft1'],
    [LOGS, 'vpn.example.com', 'log1'],
    [LISTS, 'pesan', 'psn1'],
  ])
    expect(await pay(unmask, { segment, id: await idOf(segment, query), reason: 'uji' })).toEqual({
      password: `${PLANTED}#${password}`,
    });
  expect(
    (await failureOf(pay(unmask, { segment: LISTS, id: await idOf(LISTS, 'tanpasandi'), reason: 'uji' }))).code,
  ).toBe('no_password');
});

test('Important is shared by the team, hides what has left the scope, and goes with its source', async () => {
  const viewer = await ronda.addMember(owner, 'viewer');
  const [login, page] = [await idOf(LISTS, 'halaman'), await idOf(PAGES, 'kumpulan')];
  const saved = async (segment, member = viewer) =>
    (await member.call(listImportant, { segment })).items.map(({ id }) => id);
  for (const [segment, id] of [
    [LISTS, login],
    [LISTS, login],
    [PAGES, page],
  ])
    await owner.call(markImportant, { segment, id, isImportant: true });
  expect([await saved(LISTS), await saved(PAGES), await saved(PAGES, stranger)]).toEqual([[login], [page], []]);
  expect((await viewer.search(PAGES, 'all', 'berkas')).items.map((item) => item.isImportant)).toEqual([false, true]);

  const setClaim = (status) =>
    claims(ronda.context.db).update({ status }, { where: { organisationId: owner.organisationId } });
  await setClaim('lapsed');
  expect([await saved(LISTS), await saved(PAGES)]).toEqual([[], [page]]);
  await setClaim('verified');
  await owner.call(markImportant, { segment: PAGES, id: page, isImportant: false });
  expect([await saved(LISTS), await saved(PAGES)]).toEqual([[login], []]);

  const { db, corpus } = ronda.context;
  const { id } = await datasets(corpus).findOne({ where: { format: 'documents' } });
  await removeDataset(ronda.context, id);
  for (const [database, table] of [
    [db, 'important_items'],
    [db, 'sightings'],
    ...['records', 'credentials', 'originals', 'credential_counts'].map((name) => [corpus, name]),
  ])
    expect(await database.select({ text: `SELECT 1 FROM ${table} WHERE dataset_id = ?`, values: [id] }), table).toEqual(
      [],
    );
  expect(
    (await everythingIn('corpus')).match(/halaman@example\.com|Kumpulan berkas|selamat|pasar\.i2p|i2p\.pasar/i)?.[0],
  ).toBeUndefined();
});
