import { afterAll, beforeAll, expect, test } from 'vitest';
import { addDomains, claims } from '#core/access/claims.ts';
import { assetHosts, assets } from '#core/attack-surface/assets.ts';
import { findingEvents } from '#core/findings/events.ts';
import { findings } from '#core/findings/findings.ts';
import { datasets } from '#core/intel/datasets.ts';
import { subscriptions } from '#core/quota/subscription.ts';
import { addDays, endOfDay, startOfDay } from '#platform/days.ts';
import { severities } from '#shared/catalog/findings.ts';
import { addChannel } from '#shared/contract/alerts.ts';
import { listAffected } from '#shared/contract/breach-alert.ts';
import { watchProduct } from '#shared/contract/cve.ts';
import { listFindings, updateFinding } from '#shared/contract/findings.ts';
import { confirmIncident } from '#shared/contract/incidents.ts';
import {
  findOwnRecords,
  getExploited,
  getFindingTrend,
  getOverview,
  getRansomwareActivity,
  getSetupProgress,
  listSourceHealth,
} from '#shared/contract/overview.ts';
import { getQuota, search } from '#shared/contract/search.ts';
import { updateFeed } from '#shared/contract/sources.ts';
import { addSupplier, listSuppliers } from '#shared/contract/suppliers.ts';
import { daysAgo, kevCatalogue, lines, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';

// The tests follow one organisation from its first day, in order.
let ronda;
let owner;
let db;
let own;
beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Satu', { isOperator: true, requests: 10 });
  [db, own] = [ronda.context.db, { organisationId: owner.organisationId }];
});
afterAll(() => ronda[Symbol.asyncDispose]());

const stepsOf = async ({ call }) =>
  Object.fromEntries((await call(getSetupProgress, {})).steps.map(({ name, isDone }) => [name, isDone]));
const outcomes = async () => ({
  urgent: (await owner.call(getOverview, {})).coverage.outcome,
  employees: (await owner.call(listAffected, { status: 'open' })).coverage.outcome,
  exploited: (await owner.call(getExploited, {})).coverage.outcome,
  ransomware: (await owner.call(getRansomwareActivity, {})).coverage.outcome,
});
const all = (outcome) => ({ urgent: outcome, employees: outcome, exploited: outcome, ransomware: outcome });
const findingOf = async (query) => (await owner.call(listFindings, { query })).items[0];

test('a new organisation is given the steps that the reader may take and the plan allows', async () => {
  const untaken = { domain: false, source: false, alerts: false, asset: false, supplier: false, colleague: false };
  expect(await stepsOf(owner)).toEqual(untaken);
  expect(await owner.call(getSetupProgress, {})).toMatchObject({ isNew: true, hasDomain: false });
  expect(await stepsOf(await ronda.addMember(owner, 'viewer'))).toEqual({});
  const editor = await ronda.addMember(owner, 'editor');
  expect(await stepsOf(editor)).toEqual({ asset: false, supplier: false });

  const where = { ...own, feature: 'attack-surface-monitoring' };
  await subscriptions(db).update({ expiresAt: daysAgo(2) }, { where });
  expect(await stepsOf(editor)).toEqual({ supplier: false });
  await subscriptions(db).update({ expiresAt: null }, { where });

  await owner.call(updateFeed, { sourceId: 'kev', enabled: true });
  expect(await stepsOf(owner)).toMatchObject({ source: true });
  await owner.call(updateFeed, { sourceId: 'kev', enabled: false });

  await owner.call(addChannel, { type: 'webhook', name: 'SIEM', address: 'https://siem.example/masuk' });
  await owner.call(addSupplier, { name: 'Pemasok Aman', domains: ['aman.example'] });
  expect(await stepsOf(owner)).toEqual({ ...untaken, alerts: true, supplier: true, colleague: true });
});

test('no source, nothing found and a failing source are three answers', async () => {
  expect(await outcomes()).toEqual(all('no_source'));
  await ronda.import('combo', 'orang@lain.example:kopi-susu-77');
  await ronda.import('kev', kevCatalogue('2026-01-05T00:00:00Z', { cveID: 'CVE-2099-0001', product: 'Lain' }));
  await ronda.import('ransomlook', [post('Toko Jauh')]);
  expect(await outcomes()).toEqual(all('nothing_found'));
  expect(await owner.call(getSetupProgress, {})).toMatchObject({ isNew: true });

  const mark = (status, where = {}) => datasets(ronda.context.corpus).update({ status }, { where });
  await mark('failed', { format: 'kev' });
  expect(await outcomes()).toEqual({ ...all('nothing_found'), urgent: 'source_failing', exploited: 'source_failing' });
  expect((await owner.call(listSourceHealth, {})).items.map(({ status }) => status)).toEqual(['failed', 'ok', 'ok']);
  await mark('failed');
  expect(await outcomes()).toEqual(all('source_failing'));
  await mark('ok');
});

test('the trend says what was open at the end of each day, through closings and reopenings', async () => {
  await addDomains(db, own, ['example.com'], 'operator');
  expect(await owner.call(getSetupProgress, {})).toMatchObject({ isNew: false });
  await ronda.import(
    'combo',
    lines(5, (n) => `staf${n}@example.com:teh-manis-${n}`),
  );
  await ronda.patrol();
  const zone = 'Asia/Jakarta';
  const today = (await owner.call(getFindingTrend, {})).days.at(-1).day;
  const [start, end] = [startOfDay, endOfDay].map((edge) => (back) => edge(addDays(today, -back), zone));
  const live = async (n, createdAt, turns = []) => {
    const { id } = await findingOf(`staf${n}@`);
    const [status = 'new', at] = turns.at(-1) ?? [];
    const closedAt = status === 'resolved' ? at : null;
    await findings(db).update({ createdAt, status, closedAt }, { where: { ...own, id } });
    for (const [value, at] of turns)
      await findingEvents(db).create({ ...own, findingId: id, type: 'status', value, createdAt: at });
  };
  await live(1, start(90));
  await live(2, end(10));
  await live(3, start(9));
  await live(4, start(20), [['resolved', start(15)]]);
  await live(5, start(40), [
    ['resolved', start(25)],
    ['investigating', start(5)],
  ]);

  const { days, open } = await owner.call(getFindingTrend, {});
  const openOn = (back) => days.find(({ day }) => day === addDays(today, -back)).open.high;
  expect(days).toHaveLength(30);
  expect([26, 25, 21, 20, 16, 15, 11, 10, 9, 6, 5, 0].map(openOn)).toEqual([2, 1, 1, 2, 2, 1, 1, 2, 3, 3, 4, 4]);
  expect(open).toEqual({ critical: 0, high: 4, medium: 0, low: 0 });
});

test('each figure is the total of the list that it leads to, and reading them costs nothing', async () => {
  await owner.call(watchProduct, { vendor: 'Contoh', product: 'Gateway' });
  await owner.call(addSupplier, { name: 'Pemasok Bocor', domains: ['example.net'] });
  const entered = (cveID, days) => ({ cveID, dateAdded: daysAgo(days).toISOString().slice(0, 10) });
  const entries = [entered('CVE-2099-0002', 3), entered('CVE-2099-0003', 9), entered('CVE-2099-0004', 1)];
  entries[1].knownRansomwareCampaignUse = 'Known';
  await ronda.import('kev', kevCatalogue(new Date().toISOString(), ...entries));
  const claim = (victim, days, country, more) => ({
    victim,
    group: 'geng uji',
    discovered: daysAgo(days).toISOString(),
    country,
    ...more,
  });
  await ronda.import('ransomware-live', [
    claim('Pemasok Bocor', 2, 'ID', { website: 'example.net' }),
    claim('Pabrik Contoh', 20, 'ID'),
    claim('Klinik Contoh', 5, 'ID', { group: 'geng lain' }),
    claim('Toko Lama', 45, 'ID'),
    claim('Toko Purba', 80, 'ID'),
    claim('Kedai Jiran', 2, 'MY'),
  ]);
  await ronda.patrol();
  await owner.call(updateFinding, { id: (await findingOf('CVE-2099-0004')).id, status: 'accepted-risk' });
  await owner.call(updateFinding, { id: (await findingOf('staf1@')).id, assigneeId: owner.user.id });
  await owner.call(updateFinding, { id: (await findingOf('staf2@')).id, dueOn: '2020-01-01' });
  const listed = async (filter) => (await owner.call(listFindings, { status: 'open', ...filter })).total;

  const trend = await owner.call(getFindingTrend, {});
  for (const severity of severities) expect(trend.open[severity]).toBe(await listed({ severity }));
  expect(trend).toMatchObject({ overdue: 1, mine: 1, open: (await owner.call(getOverview, {})).openFindings });
  expect([await listed({ timing: 'overdue' }), await listed({ assignee: 'me' })]).toEqual([1, 1]);

  const exploited = await owner.call(getExploited, {});
  expect(exploited.items.map(({ evidence, isNew }) => [evidence.cve, isNew])).toEqual([
    ['CVE-2099-0002', true],
    ['CVE-2099-0003', true],
  ]);
  expect([exploited.total, await listed({ kind: 'kev' })]).toEqual([2, 2]);

  expect(await owner.call(listAffected, { status: 'open' })).toMatchObject({ total: 4, openCount: 4 });
  expect((await owner.call(listAffected, {})).total).toBe(5);
  expect(await owner.call(listSuppliers, { risk: 'at-risk' })).toMatchObject({
    items: [{ name: 'Pemasok Bocor' }],
    summary: { suppliers: 2, atRisk: 1 },
  });

  const { from, to, ...activity } = await owner.call(getRansomwareActivity, {});
  expect(activity).toMatchObject({ total: 3, earlier: 1, groups: [{ name: 'geng uji', count: 2 }, { count: 1 }] });
  expect(JSON.stringify(activity)).not.toMatch(/Pabrik|Klinik/);
  expect((await owner.call(getQuota, {})).used).toBe(0);
  const question = { segment: 'ransomware-monitoring', type: 'country', query: 'ID', from, to, consent: true };
  expect((await owner.call(search, question)).total).toBe(3);
});

test('the palette finds own records by word, number and CVE, and only while they may be seen', async () => {
  const incident = await owner.call(confirmIncident, { title: 'Akun VPN 100% bocor' });
  const asset = await assets(db).create({ ...own, domain: 'example.com', scanAt: '02:00', nextScanAt: new Date() });
  const host = await assetHosts(db).create({ ...own, assetId: asset.id, name: 'vpn.example.com', seen: {} });
  const find = async (query, { call } = owner) =>
    Object.values(await call(findOwnRecords, { query })).flatMap((found) =>
      found.map((row) => row.name ?? row.subject),
    );

  expect(await find('vpn')).toEqual(['Akun VPN 100% bocor', 'vpn.example.com']);
  expect((await owner.call(findOwnRecords, { query: 'VPN.example[.]com' })).assets).toEqual([
    { id: asset.id, hostId: host.id, name: 'vpn.example.com', isSample: false },
  ]);
  expect(await find('aman.example')).toEqual(['Pemasok Aman']);
  expect(await find('cve-2099-0003')).toEqual(['CVE-2099-0003']);
  expect(await find(`#${(await findingOf('staf3@')).id}`)).toEqual(['staf3@example.com']);
  expect(await find(`ins-${incident.id}`)).toEqual(['Akun VPN 100% bocor']);
  expect(await find('%')).toEqual(['Akun VPN 100% bocor']);
  expect(await find("'_\\")).toEqual([]);
  await expect(find(' ')).rejects.toMatchObject({ status: 422 });
  expect(await find('example', await ronda.addOrganisation('Dua'))).toEqual([]);

  expect(await find('example.com')).toHaveLength(7);
  await claims(db).update({ status: 'lapsed' }, { where: own });
  expect(await find('example.com')).toEqual(['example.com']);
  expect((await owner.call(getFindingTrend, {})).days[0].open.high).toBe(0);
});
