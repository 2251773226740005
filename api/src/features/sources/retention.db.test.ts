import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { incidents } from '#core/incidents/incidents.ts';
import { ownerConsents } from '#core/target-emails.ts';
import { engineOf } from '#platform/db/whole/engine-of.ts';
import { jobs } from '#platform/jobs/job-table.ts';
import { historyKinds } from '#shared/catalog/retention.ts';
import { updateFinding } from '#shared/contract/findings.ts';
import { updateRetention } from '#shared/contract/sources.ts';
import { findingsOf } from '#test/alerts.ts';
import { daysAgo, lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { housekeepingJob } from '../system/housekeeping.ts';
import { retentionJob } from './retention.ts';

let ronda;
let owner;
beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true });
});
afterEach(() => vi.useRealTimers());
afterAll(() => ronda[Symbol.asyncDispose]());

// What keeps each table from growing for ever. When this fails, give the new table an end, and say so in
// docs/retention.md; then see whether an erasure must search it.
const ends = {
  'a period that the operator sets': `activity broadcasts credentials cve_reports epss_scores feed_outages findings incidents
    lookalike_events quota_ledger records reports threat_reports`,
  'a fixed period': `asset_scans deliveries exchange_entries jobs leases one_time_secrets outbox owner_consents patrol_runs
    quota_receipts rate_limits searches sessions shared_file_parts spent_challenges`,
  'that of the row it belongs to': `asset_hosts asset_problems asset_software brand_sweeps broadcast_recipients credential_counts
    cve_products cve_text cves finding_events host_counts important_items incident_entries incident_findings
    incident_notices incident_texts originals patrol_results record_indicators record_text sightings sign_in_identities
    supplier_matches threat_labels threat_names threats`,
  'the job that takes its rows': 'patrol_hits search_changes',
  'the removal of its source': 'companies company_counts company_links company_text datasets hosts rejected_rows',
  'a person, who made it or answers for it': `api_keys assets brand_allowlist channels checker_opt_outs checker_subscriptions claims
    detections erased_addresses lookalikes organisations patrol_targets patrols plans product_watches suppliers
    target_emails users`,
  'a few rows for the installation or an organisation': `app_migrations corpus_clock corpus_migrations exchange_journals feeds
    inboxes incident_profiles installation quotas report_schedules search_indexes sign_in_providers subscriptions watches`,
};

test('every table has an end', async () => {
  const tables = await (await engineOf(ronda.context, ronda.context.settings)).describe();
  expect(tables.map(({ name }) => name).sort()).toEqual(Object.values(ends).join(' ').split(/\s+/).sort());
});

test("history stays until the operator names a period; then what is old and closed goes, but not an incident's findings", async () => {
  const { db } = ronda.context;
  const { organisationId } = owner;
  await ronda.import(
    'combo',
    lines(4, (n) => `staf${n}@example.com:sandi-${n}`),
  );
  await ronda.patrol();
  await owner.search('combo-binder', 'domain', 'example.com');
  const [open, closed, ofOpenIncident, ofClosedIncident] = await findingsOf(owner);
  for (const { id } of [closed, ofOpenIncident, ofClosedIncident])
    await owner.call(updateFinding, { id, status: 'resolved' });
  for (const [finding, closedAt] of [
    [ofOpenIncident, null],
    [ofClosedIncident, new Date()],
  ]) {
    const fields = {
      title: 'Uji',
      severity: 'high',
      status: closedAt ? 'closed' : 'open',
      knownAt: new Date(),
      closedAt,
    };
    const { id } = await incidents(db).create({ organisationId, ...fields });
    await db.insertNew(
      'incident_findings',
      ['organisation_id', 'incident_id', 'finding_id'],
      [[organisationId, id, finding.id]],
    );
  }
  const afterDays = async (days) => {
    vi.useFakeTimers({ toFake: ['Date'], now: daysAgo(-days) });
    await ronda.runJob(retentionJob);
    vi.useRealTimers();
    return ronda.rowsOf(organisationId);
  };

  const before = await ronda.rowsOf(organisationId);
  expect(await afterDays(5000)).toEqual(before);
  await owner.call(updateRetention, Object.fromEntries(historyKinds.map((kind) => [kind, 30])));
  expect(await afterDays(29.9)).toEqual({ ...before, activity: expect.arrayContaining(before.activity) });
  const left = await afterDays(30.1);
  expect([left.findings, left.sightings.map((row) => ({ id: row.finding_id }))]).toMatchObject(
    Array(2).fill([{ id: open.id }, { id: ofOpenIncident.id }]),
  );
  expect([left.incidents, left.activity, left.quota_ledger]).toMatchObject([
    [{ status: 'open' }],
    undefined,
    undefined,
  ]);
  expect(left.quotas).toEqual(before.quotas);
});

test('after a month a failed job goes, and so does an address that is off the list, unless its owner refused', async () => {
  const { db } = ronda.context;
  const { organisationId } = owner;
  for (const [email, state, days] of [
    ['lama', 'unwanted', 31],
    ['baru', 'unwanted', 29],
    ['menolak', 'withdrawn', 31],
  ])
    await ownerConsents(db).create({ organisationId, email, state, askedAt: daysAgo(days) });
  for (const [name, days, nextRunAt] of [
    ['lama', 31, null],
    ['baru', 29, null],
    ['berulang', 31, new Date()],
  ])
    await jobs(db).create({ name, priority: 0, failedAt: daysAgo(days), nextRunAt, definition: {} });
  await ronda.runJob(housekeepingJob);
  expect((await ronda.rowsOf(organisationId)).owner_consents.map(({ email }) => email)).toEqual(['baru', 'menolak']);
  expect((await jobs(db).findAll({ order: ['id'] })).map(({ name }) => name)).toEqual(['baru', 'berulang']);
});
