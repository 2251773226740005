import { hash } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { organisations } from '#core/access/organisations.ts';
import { assets } from '#core/attack-surface/assets.ts';
import { scans } from '#core/attack-surface/scans.ts';
import { activity } from '#core/audit/activity.ts';
import { findingEvents } from '#core/findings/events.ts';
import { findings } from '#core/findings/findings.ts';
import { OWN_CHECK, raiseFindings } from '#core/findings/raise.ts';
import { incidentNotices, incidents } from '#core/incidents/incidents.ts';
import { saveFeed } from '#core/ingest/feeds.ts';
import { datasets } from '#core/intel/datasets.ts';
import { suppliers } from '#core/supply-chain/suppliers.ts';
import { dayOf } from '#platform/days.ts';
import { severities } from '#shared/catalog/findings.ts';
import { watchGaps } from '#shared/catalog/reports.ts';
import { listFindings, updateFinding } from '#shared/contract/findings.ts';
import { downloadReport, getReportFigures, issueReport, listReports } from '#shared/contract/reports.ts';
import { addSupplier } from '#shared/contract/suppliers.ts';
import { setExpired } from '#test/alerts.ts';
import { failureOf } from '#test/client.ts';
import { breach, daysAgo, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { pdfPages } from '#test/pdf.ts';
import { renderReport } from './document/render.ts';
import { gather } from './figures/gather.ts';
import { feedOutages, outageJob } from './outages.ts';
import { reports } from './reports.ts';
import { MAX_REPORTS_A_DAY } from './routes.ts';

const MARCH = { from: '2025-03-01', to: '2025-03-31' };
const jakarta = (time) => new Date(`2025-${time}+07:00`);
const lastDays = (days) => ({ from: dayOf(daysAgo(days), 'Asia/Jakarta'), to: dayOf(new Date(), 'Asia/Jakarta') });

let ronda;
let db;
beforeAll(async () => {
  ronda = await startInstallation();
  db = ronda.context.db;
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function addOldOrganisation(name) {
  const owner = await ronda.addOrganisation(name, { domains: [`${name.toLowerCase()}.example`] });
  await organisations(db).update({ createdAt: new Date('2024-01-01') }, { where: { id: owner.organisationId } });
  return owner;
}

async function addFinding({ organisationId }, subject, found, { turns = [], closed, ...fields } = {}) {
  const { kind = 'lookalike', severity = 'high', claimId = null, ...rest } = fields;
  const seen = { happenedAt: new Date(), seenAt: new Date(), dataset: OWN_CHECK, variant: '', identity: [subject] };
  const candidate = { ...seen, kind, severity, subject, claimId, reasons: [], evidence: { about: 'Merek' } };
  await raiseFindings(db, organisationId, [candidate], false);
  const finding = await findings(db).findOne({ where: { organisationId, subject } });
  const closing = closed && { status: 'resolved', closedAt: jakarta(closed) };
  await finding.update({ createdAt: jakarta(found), ...closing, ...rest });
  await findingEvents(db).bulkCreate(
    turns.map(([time, type, value = '']) => ({
      organisationId,
      findingId: finding.id,
      type,
      value,
      createdAt: jakarta(time),
    })),
  );
  return finding;
}

async function issue({ call }, input) {
  const report = await call(issueReport, { locale: 'en', ...input });
  const { content } = await call(downloadReport, { id: report.id });
  const pages = await pdfPages(content);
  return { report, content, pages, text: pages.join(' ') };
}

test("a period's figures equal the inbox's, in the answer and in the PDF", async () => {
  const satu = await addOldOrganisation('Satu');
  const { organisationId } = satu;
  const claim = await claims(db).findOne({ where: { organisationId } });
  await addFinding(satu, 'last-moment-before', '02-28T23:59:59.999', { closed: '03-03T23:59:59.999' });
  await addFinding(satu, 'first-moment', '03-01T00:00', { severity: 'critical', closed: '03-02T00:00' });
  await addFinding(satu, 'last-moment', '03-31T23:59:59.999', { kind: 'mention', dueOn: '2025-04-10' });
  await addFinding(satu, 'first-moment-after', '04-01T00:00', { severity: 'low' });
  await addFinding(satu, 'dismissed', '03-10T10:00', { closed: '03-30T10:00', status: 'false-positive' });
  await addFinding(satu, 'closed-later', '03-11T10:00', { severity: 'medium', closed: '04-05T10:00' });
  await addFinding(satu, 'reopened-later', '03-12T10:00', {
    turns: [
      ['03-20T10:00', 'status', 'resolved'],
      ['04-02T10:00', 'reopened'],
    ],
  });
  await addFinding(satu, 'hidden', '03-15T10:00', { claimId: claim.id });
  await claim.update({ status: 'lapsed' });
  await addFinding(await addOldOrganisation('Lain'), 'elsewhere', '03-15T10:00');

  const figures = await satu.call(getReportFigures, MARCH);
  const inbox = async (filter) => (await satu.call(listFindings, filter)).total;
  expect(figures).toMatchObject({
    found: { total: 5 },
    previous: { period: { from: '2025-02-01', to: '2025-02-28' }, found: 1 },
    closed: { resolved: 2, 'false-positive': 1 },
    resolution: { count: 2, medianHours: 48, longestHours: 72 },
    openAtStart: 1,
    openAtEnd: 2,
    now: { open: 3, overdue: 1 },
  });
  expect(figures.trend.points.slice(18, 20).map(({ open }) => open)).toEqual([3, 2]);

  const { found, closed, now, previous, trend } = figures;
  const pairs = [
    [found.total, MARCH],
    [previous.found, previous.period],
    [now.open, { status: 'open' }],
    [now.overdue, { timing: 'overdue' }],
    ...Object.entries(found.byStatus).map(([status, count]) => [count, { ...MARCH, status }]),
    ...Object.entries(closed).map(([status, count]) => [count, { status, closedFrom: MARCH.from, closedTo: MARCH.to }]),
    ...severities.flatMap((severity) => [
      [now.bySeverity[severity], { status: 'open', severity }],
      ...found.byKind.map(({ kind, bySeverity }) => [bySeverity[severity], { ...MARCH, kind, severity }]),
      ...[trend.points[0], trend.points[30]].map(({ from, to, found }) => [found[severity], { from, to, severity }]),
    ]),
  ];
  for (const [figure, filter] of pairs) expect(await inbox(filter), JSON.stringify(filter)).toBe(figure);

  const { pages, text } = await issue(satu, MARCH);
  expect(pages[0]).toContain('5 new findings, 4 of them critical or high. That is up from 1');
  expect(pages[0]).toContain('2 findings were resolved, typically in 2 days. Open findings rose from 1 to 2.');
  expect(text).toContain('All found in the period 1 3 1 0 5');
  expect(text).toMatch(/Overdue findings .* last-moment 10 Apr 2025 Nobody/);
  expect(text).not.toMatch(/hidden|elsewhere|first-moment-after|SAMPLE/);
});

test('an issued report never changes, is stored encrypted, and is logged', async () => {
  const dua = await addOldOrganisation('Dua');
  const { organisationId } = dua;
  const { id } = await addFinding(dua, 'dua-login.example', '03-05T10:00', { isSample: true });
  const { report, content, pages } = await issue(dua, { ...MARCH, locale: 'id' });
  expect(report).toMatchObject({ sha256: hash('sha256', content), size: content.length, hasSamples: true });
  for (const page of pages) expect(page).toMatch(/memuat data contoh/i);

  await dua.call(updateFinding, { id, status: 'resolved' });
  await findings(db).destroy({ where: { organisationId } });
  expect(hash('sha256', (await dua.call(downloadReport, { id: report.id })).content)).toBe(report.sha256);
  const row = await reports(db).findOne({ where: { organisationId } });
  expect(Buffer.from(row.content).includes('%PDF')).toBe(false);
  await expect(row.update({ sha256: '' })).rejects.toThrow('append-only');
  const logged = await activity(db).findAll({
    where: { organisationId, action: ['reportIssued', 'reportDownloaded'] },
  });
  expect(logged.map(({ actor }) => actor)).toEqual(Array(3).fill(dua.user.email));

  const viewer = await ronda.addMember(dua, 'viewer');
  expect((await viewer.call(listReports, {})).items).toEqual([report]);
  expect(await failureOf(viewer.call(downloadReport, { id: report.id }))).toMatchObject({ status: 403 });
  const blind = await ronda.addKey(dua, { scopes: ['export'] });
  for (const endpoint of [downloadReport, issueReport])
    expect(await failureOf(blind.call(endpoint, { id: report.id, ...MARCH }))).toMatchObject({ status: 403 });
  const outsider = await ronda.addOrganisation('Luar');
  expect(await failureOf(outsider.call(downloadReport, { id: report.id }))).toMatchObject({ status: 404 });

  await reports(db).bulkCreate(
    Array(MAX_REPORTS_A_DAY - 1).fill({ ...row.get(), id: undefined, content: Buffer.of(0) }),
  );
  expect(await failureOf(dua.call(issueReport, MARCH))).toMatchObject({ code: 'too_many_reports' });
});

test('a period that is backwards, too early or not yet reached is refused', async () => {
  const { call } = await ronda.addOrganisation('Salah');
  for (const [period, field] of [
    [{ from: MARCH.to, to: MARCH.from }, 'from'],
    [{ ...MARCH, from: '0001-01-01' }, 'from'],
    [{ ...MARCH, to: '9999-12-31' }, 'to'],
    [{ ...MARCH, to: '2025-04-31' }, 'to'],
  ])
    for (const endpoint of [getReportFigures, issueReport])
      expect(Object.keys((await failureOf(call(endpoint, period))).errors)).toEqual([field]);
  expect((await call(listReports, {})).total).toBe(0);
});

test('a report tells of incidents, suppliers and the attack surface, and always fits its summary on a page', async () => {
  const tiga = await addOldOrganisation('Tiga');
  const { organisationId } = tiga;
  const addIncident = async (title, knownAt, notices, createdAt = knownAt) => {
    const fields = { organisationId, title, severity: 'high', status: 'open', isSample: false };
    const { id } = await incidents(db).create({ ...fields, knownAt: jakarta(knownAt), createdAt: jakarta(createdAt) });
    await incidentNotices(db).bulkCreate(notices.map((notice) => ({ ...notice, organisationId, incidentId: id })));
  };
  await addIncident('Portal leak', '03-10T09:00', [{ duty: 'pdp-people', sentAt: jakarta('03-14T09:00') }]);
  await addIncident('Unsent since January', '01-10T09:00', [{ duty: 'pdp-authority' }]);
  await addIncident('Settled in January', '01-11T09:00', [{ duty: 'bssn', sentAt: jakarta('01-13T10:00') }]);
  // February's monthly report went out before any of these three was sent, or the first confirmed.
  await addIncident(
    'Backdated',
    '02-27T09:00',
    [{ duty: 'pdp-people', sentAt: jakarta('03-02T08:00') }],
    '03-02T07:00',
  );
  await addIncident('Late in March', '02-28T09:00', [{ duty: 'pdp-people', sentAt: jakarta('03-05T09:00') }]);
  await addIncident('Settled in March', '02-28T09:00', [{ duty: 'pdp-people', sentAt: jakarta('03-02T09:00') }]);

  for (const name of ['Gudang', 'Nanti']) await tiga.call(addSupplier, { name, domains: [`${name}.example`] });
  await suppliers(db).update({ createdAt: new Date('2024-06-01') }, { where: { organisationId } });
  await ronda.import(
    'ransomlook',
    [
      post('Gudang', { website: 'gudang.example', discovered: '2025-03-20T00:00:00Z' }),
      post('Nanti', { website: 'nanti.example', discovered: '2025-04-20T00:00:00Z' }),
    ],
    { name: 'Supplier claims' },
  );
  await ronda.patrol();

  const asset = await assets(db).create({
    organisationId,
    domain: 'tiga.example',
    scanAt: '02:00',
    nextScanAt: new Date(),
  });
  const scan = (time, score, changes) => ({
    ...{ organisationId, assetId: asset.id, status: 'done', attempt: 1, gaps: [], score, changes },
    ...{ activeAt: jakarta(time), finishedAt: jakarta(time) },
  });
  await scans(db).bulkCreate([
    scan('02-27T02:00', 92),
    scan('03-09T02:00', 70, [
      { type: 'port-opened', subject: 'db.tiga.example:3306', to: 'MySQL' },
      { type: 'problem-found' },
    ]),
    scan('04-02T02:00', 100, [{ type: 'host-added', subject: 'april.tiga.example' }]),
  ]);

  const { pages, text } = await issue(tiga, MARCH);
  expect(pages[0]).toContain('2 incidents became known or were confirmed. 2 required notices were sent late.');
  expect(pages[0]).toContain('Risk rose at 1 supplier. The security score of 1 domain fell.');
  expect(pages[0]).toContain('1 incident notice is past its legal deadline');
  expect(text).toMatch(/Backdated .* Portal leak .* 13 Mar 2025, 09:00 \S+ 14 Mar 2025/);
  expect(text).toMatch(/other periods.* Unsent since January .* Late in March/);
  expect(text).toMatch(/Gudang \w+ No sign Critical/);
  expect(text).toContain('tiga.example A (92) C (70) 1 0 1 0');
  expect(text).toContain('Port opened db.tiga.example:3306');
  expect(text).not.toMatch(/Settled|Nanti|april\.|\{\{|\b(reports|incidents)\.[a-z]+\./);

  const organisation = await organisations(db).findByPk(organisationId);
  const gathered = await gather(ronda.context, { organisation }, { from: '2025-02-11', to: '2025-09-29' });
  const figures = JSON.parse(JSON.stringify(gathered.figures), (_, value) =>
    typeof value === 'number' || value === null ? 888_888 : value,
  );
  Object.assign(figures, { hasSamples: true, isUnfinished: true });
  figures.found.byKind = [{ kind: 'site-keyword', total: 888_888, bySeverity: figures.found.bySeverity }];
  figures.coverage.gaps = watchGaps;
  const none = { total: 0, withheld: 0, rows: [] };
  const fullest = { ...gathered, figures, overdue: none, found: none, issuedBy: null, createdAt: new Date() };
  for (const [locale, last] of Object.entries({ en: 'Phishing and malware', id: 'Phishing dan malware' })) {
    const long = { name: 'Perusahaan Panjang '.repeat(11), timeZone: 'UTC' };
    expect((await pdfPages(await renderReport({ ...fullest, organisation: long }, locale)))[0]).toContain(last);
  }
});

test('a report holds no password, no login and nothing from a source that forbids passing it on', async () => {
  const empat = await addOldOrganisation('Empat');
  await empat.call(addSupplier, { name: 'Kurir', domains: ['kurir.example'] });
  await ronda.import('combo', 'sariwangi@empat.example:Rahasia-Besar-1\nbudiman@empat.example:Rahasia-Besar-2');
  const claim = (victim) => ({ victim, domain: `${victim}.example`, group: 'gengterlarang', discovered: daysAgo(1) });
  await ronda.import('ransomware-live', [claim('empat'), claim('kurir')]);
  await ronda.patrol();

  const { text } = await issue(empat, lastDays(3));
  expect(text).toContain('Ronda raised 4 new findings');
  expect(text).toContain('Leaked credential: a staff account, and 1 more like it');
  expect(text).toContain('2 findings are counted but not listed');
  expect(text).not.toMatch(/Rahasia-|sariwangi|budiman|gengterlarang|Kurir/);

  const key = await ronda.addKey(empat);
  expect((await issue(key, MARCH)).text, 'open at issue, and in no list').toMatch(
    /from any period( \d){4} 4 .*counts include findings whose sources forbid passing them on/i,
  );
  expect((await key.call(getReportFigures, lastDays(3))).found.total).toBe(2);
});

test('"nothing found" is told apart from "nothing watched"', async () => {
  const lima = await addOldOrganisation('Lima');
  const { corpus } = ronda.context;
  const topics = async (period = lastDays(10)) => (await lima.call(getReportFigures, period)).coverage.topics;
  const redate = (fields) => datasets(corpus).update(fields, { where: { format: 'hibp-breaches' } });
  expect((await topics()).breaches).toBe('missing');

  await ronda.import('hibp-breaches', [breach('Lain')]);
  await saveFeed(db, 'hibp-breaches', { enabled: true });
  await ronda.patrol();
  expect((await topics()).breaches, 'it began during the period').toBe('partial');
  expect((await topics(MARCH)).breaches, 'it began after the period').toBe('missing');
  await redate({ createdAt: daysAgo(100) });
  expect((await topics()).breaches).toBe('watched');

  await setExpired(ronda, lima, 'data-breach-alert', true);
  expect((await topics()).breaches).toBe('unused');
  await setExpired(ronda, lima, 'data-breach-alert', false);

  await saveFeed(db, 'hibp-breaches', { failures: 3 });
  expect((await topics()).breaches).toBe('stale');
  await ronda.runJob(outageJob);
  await ronda.runJob(outageJob);
  const outages = await feedOutages(db).findAll();
  expect(outages).toMatchObject([{ sourceId: 'hibp-breaches' }]);
  await saveFeed(db, 'hibp-breaches', { failures: 0 });
  expect((await topics()).breaches, 'an hour of trouble').toBe('watched');
  await outages[0].update({ firstSeenAt: daysAgo(8), lastSeenAt: daysAgo(3) });
  expect((await topics()).breaches, 'five days of trouble, since mended').toBe('partial');

  const { pages, text } = await issue(lima, lastDays(10));
  expect(pages[0]).toContain('Nothing new was found, but not everything was watched');
  expect(text).toContain('Have I Been Pwned Failing or stale for 5 days');
  expect(text).toContain('Vulnerabilities – No source');

  await outages[0].destroy();
  await saveFeed(db, 'hibp-breaches', { enabled: false });
  await redate({ lastSuccessAt: daysAgo(60) });
  expect((await topics()).breaches, 'switched off long ago').toBe('stale');
});
