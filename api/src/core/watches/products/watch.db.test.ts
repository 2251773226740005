import { afterAll, beforeAll, expect, test } from 'vitest';
import { listProductWatches, unwatchProduct, watchProduct } from '#shared/contract/cve.ts';
import { listFindings, updateFinding } from '#shared/contract/findings.ts';
import { failureOf } from '#test/client.ts';
import { affecting, cpeMatch, listRecord, nvdCve, nvdPage, scored } from '#test/cve-fixtures.ts';
import { daysAgo, kevCatalogue } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { datasets } from '../../intel/datasets.ts';
import { removeDataset } from '../../intel/remove-dataset.ts';

const gateway = affecting(cpeMatch('contoh:gateway'));
const described = (value) => ({ descriptions: [{ lang: 'en', value }] });
const old = { published: daysAgo(400) };

let ronda;
let owner;
let mailsSeen = 0;
beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Satu');
  await owner.call(watchProduct, { vendor: 'contoh', product: 'gateway' });
  await ronda.patrol();
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function newMails() {
  await ronda.patrol();
  const mails = (await ronda.outbox()).slice(mailsSeen);
  mailsSeen += mails.length;
  return mails;
}
const findingsOf = async ({ call }) =>
  Object.fromEntries((await call(listFindings, {})).items.map((f) => [f.subject, f]));

test('a first load raises what is new, with or without a CPE, and not the years before', async () => {
  await ronda.import(
    'nvd',
    nvdPage([
      nvdCve('CVE-2099-0001', gateway, old),
      nvdCve('CVE-2099-0002', described('A flaw in Contoh Gateway 2.1.')),
      nvdCve('CVE-2099-0003', described('A flaw in the gateway of Percontohan.')),
      nvdCve('CVE-2099-0005', gateway, { vulnStatus: 'Rejected' }),
      nvdCve('CVE-2099-0006', affecting(cpeMatch('misal:webd'), cpeMatch('contoh:gateway', { vulnerable: false }))),
    ]),
  );
  await ronda.import('cvelist', listRecord('CVE-2099-0004', { affected: [{ vendor: 'Contoh', product: 'Gateway' }] }));
  expect(await newMails()).toMatchObject([{ text: expect.stringContaining('CVE-2099-0004 in contoh gateway') }]);
  const possible = { kind: 'vulnerability', severity: 'medium', evidence: { confidence: 'possible' } };
  const found = await findingsOf(owner);
  expect(Object.keys(found).sort()).toEqual(['CVE-2099-0002', 'CVE-2099-0004']);
  expect(Object.values(found)).toMatchObject([possible, possible]);
});

test('a second source confirms a finding without a second mail', async () => {
  await ronda.import('nvd', nvdPage([nvdCve('CVE-2099-0004', gateway, scored(5))]));
  expect(await newMails()).toEqual([]);
  expect((await findingsOf(owner))['CVE-2099-0004']).toMatchObject({
    evidence: { confidence: 'confirmed', cvss: 5 },
    sources: [{ name: 'CVE List' }, { name: 'NVD' }],
  });
});

test('entering KEV is news once, for an old CVE and a closed finding too', async () => {
  await owner.call(updateFinding, { id: (await findingsOf(owner))['CVE-2099-0004'].id, status: 'accepted-risk' });
  const dateAdded = daysAgo(0);
  const entries = ['0001', '0004', '0007'].map((number) => ({ cveID: `CVE-2099-${number}`, dateAdded }));
  await ronda.import('kev', kevCatalogue('2026-03-01', ...entries, { cveID: 'CVE-2099-0008', dateAdded: daysAgo(90) }));
  expect(await newMails()).toMatchObject([{ subject: expect.stringContaining('3 new') }]);
  const exploited = { severity: 'critical', status: 'new', isHistorical: false, reasons: [{}, { code: 'exploited' }] };
  const found = await findingsOf(owner);
  expect(found).toMatchObject(Object.fromEntries(entries.map(({ cveID }) => [cveID, exploited])));
  expect(found['CVE-2099-0008']).toBeUndefined();

  await ronda.import('nvd', nvdPage([nvdCve('CVE-2099-0007', gateway)]));
  expect(await newMails()).toEqual([]);
});

test('without KEV, a finding says what the other sources say', async () => {
  await removeDataset(ronda.context, (await datasets(ronda.context.corpus).findOne({ where: { format: 'kev' } })).id);
  expect(await newMails()).toEqual([]);
  expect((await findingsOf(owner))['CVE-2099-0004']).toMatchObject({ severity: 'medium', reasons: [{}] });
});

test("a new watch gives one summary of the last month, and is its organisation's alone", async () => {
  const other = await ronda.addOrganisation('Dua');
  const watched = await other.call(watchProduct, { vendor: 'PT Contoh' });
  expect(await other.call(watchProduct, { vendor: 'contoh' })).toEqual(watched);
  expect((await failureOf(other.call(watchProduct, { vendor: '***' }))).status).toBe(422);
  expect((await newMails()).map(({ recipient }) => recipient)).toEqual([other.user.email]);
  expect(Object.keys(await findingsOf(other)).sort()).toEqual(['CVE-2099-0002', 'CVE-2099-0004', 'CVE-2099-0007']);

  expect((await failureOf(owner.call(unwatchProduct, { id: watched.id }))).status).toBe(404);
  await other.call(unwatchProduct, { id: watched.id });
  expect((await other.call(listProductWatches, {})).items).toEqual([]);
  await ronda.import('nvd', nvdPage([nvdCve('CVE-2099-0009', gateway)]));
  expect((await newMails()).map(({ recipient }) => recipient)).toEqual([owner.user.email]);
});
