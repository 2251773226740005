import { expect, test } from 'vitest';
import { ANALYST, INFECTED_STAFF, LIVE_LOOKALIKE, SAMPLE_DOMAIN } from '#core/samples.ts';
import { hashPassword } from '#platform/crypto/passwords.ts';
import { addDays, dayOf } from '#platform/days.ts';
import { DAY } from '#platform/time.ts';
import { searchModules } from '#shared/catalog/modules.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { listFindingEvents, listFindings, updateFinding } from '#shared/contract/findings.ts';
import { getReportFigures, issueReport, listReports } from '#shared/contract/reports.ts';
import { search } from '#shared/contract/search.ts';
import { removeSampleData } from '#shared/contract/setup.ts';
import { failureOf, signedIn } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { monthlyReportJob } from '../features/reports/monthly.ts';
import { sampleReportJob } from '../features/reports/samples.ts';
import { createDemoOrganisation, DEMO_OWNER, DEMO_VIEWER } from './demo-organisation.ts';

/** What the screens list, but for their settings. */
const LISTS = `/findings /findings?timing=overdue /findings?status=resolved /incidents /incidents/deadlines /reports
  /breach-alert/addresses /breach-alert/target-emails /patrol-monitor /patrol-target /patrol-detection
  /government-scheduler /leak-scheduler /ransomware-scheduler /attack-surface/assets /brand/lookalikes /suppliers
  /companies?query=contoh /cve /product-watches /threat-feeds /phishing-feed`.split(/\s+/);
const QUERIES = { gm: 'dinas', lm: 'contoh', rm: 'contoh', search: `${'contoh'.repeat(9)}aa.onion/utas/1042` };

test('the demo tells its story on every screen, labelled, and one step removes it', async () => {
  await using ronda = await startInstallation();
  await createDemoOrganisation(ronda.context, await hashPassword(PASSWORD));
  const call = await signedIn(ronda.origin, DEMO_OWNER);
  const organisationId = (await ronda.context.db.select({ text: 'SELECT id FROM organisations', values: [] }))[0].id;
  for (const _ of [1, 2]) await ronda.runJob(sampleReportJob, { organisationId });
  await ronda.runJob(monthlyReportJob);

  async function everyList() {
    const headers = { authorization: `Bearer ${call.token}` };
    const lists = {};
    for (const path of LISTS)
      lists[path] = (await (await fetch(ronda.origin + API_PREFIX + path, { headers })).json()).items;
    for (const { slug, segments } of searchModules) {
      const asked = { segment: segments[0], type: 'all', query: QUERIES[slug] ?? SAMPLE_DOMAIN, consent: true };
      lists[slug] = (await call(search, asked)).items;
    }
    return Object.entries(lists);
  }
  const isLabelled = (item) => /"(isSample|hasSamples)":true/.test(JSON.stringify(item));
  for (const [name, items] of await everyList())
    expect.soft(items.length > 0 && items.every(isLabelled), name).toBe(true);

  const { items } = await call(listFindings, { limit: 100 });
  const about = (subject) => items.find((finding) => finding.subject === subject);
  const foundAt = (subject) => Date.parse(about(subject).createdAt);
  const chapters = [INFECTED_STAFF, 'Pasar Data Contoh', LIVE_LOOKALIKE, 'Basis data Bank Contoh'].map(foundAt);
  expect(chapters).toEqual(chapters.toSorted((a, b) => a - b));
  expect(Date.now() - chapters[0]).toBeGreaterThan(5 * DAY);
  expect(items.filter(({ kind }) => kind === 'lookalike').length).toBeLessThan(items.length / 10);
  const history = await call(listFindingEvents, { id: about(INFECTED_STAFF).id });
  expect(history.items).toContainEqual(expect.objectContaining({ type: 'comment', actor: ANALYST.name }));

  const to = dayOf(new Date(), 'Asia/Jakarta');
  const period = { from: addDays(to, -29), to };
  const figures = await call(getReportFigures, period);
  expect(figures.previous.resolution.medianHours).toBeGreaterThan(1);
  expect(new Set(figures.trend.points.map(({ open }) => open)).size).toBeGreaterThan(5);
  expect(figures.incidents.runningNotices).toBeGreaterThan(0);
  expect((await call(listReports, {})).total).toBe(1);

  // Reading the same sources again opens nothing that the story has closed.
  await ronda.patrol();
  expect((await call(listFindings, { limit: 100 })).items).toEqual(items);

  const asViewer = await signedIn(ronda.origin, DEMO_VIEWER);
  expect((await asViewer(listFindings, {})).total).toBe(items.length);
  expect((await failureOf(asViewer(updateFinding, { id: items[0].id, status: 'resolved' }))).status).toBe(403);

  const own = await call(issueReport, period);
  await call(removeSampleData, {});
  await ronda.runJob(sampleReportJob, { organisationId });
  await ronda.patrol();
  const left = (await everyList()).filter(([, rows]) => rows.length > 0);
  expect(left).toMatchObject([['/reports', [{ id: own.id }]]]);
});
