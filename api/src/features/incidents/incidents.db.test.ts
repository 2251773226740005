import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { incidentsBetween } from '#core/incidents/deadlines.ts';
import { datasets } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { INFECTED_STAFF } from '#core/samples.ts';
import { openContext } from '#platform/context.ts';
import { translator } from '#platform/i18n.ts';
import { createLogger } from '#platform/log.ts';
import { HOUR } from '#platform/time.ts';
import { describeActivity } from '#shared/catalog/activity.ts';
import { accountParts, duties, regimes } from '#shared/catalog/incidents.ts';
import { listActivity } from '#shared/contract/activity.ts';
import * as noticeRoutes from '#shared/contract/incident-notices.ts';
import * as incidentRoutes from '#shared/contract/incidents.ts';
import { findingsOf, mailsTo } from '#test/alerts.ts';
import { failureOf } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { pdfPages } from '#test/pdf.ts';
import { sendReminders } from './reminders.ts';
import { samples } from './samples.ts';

const api = { ...incidentRoutes, ...noticeRoutes };

const PASSWORD = 'Rahasia-uji-991';
const PROFILE = {
  address: 'Jalan Contoh 1, Jakarta',
  officerName: 'Pejabat Contoh',
  officerEmail: 'dpo@example.com',
  signerName: 'Direktur Contoh',
  pdpAuthority: 'Lembaga Contoh',
  sectorCsirt: 'CSIRT Contoh',
};

let ronda;
beforeAll(async () => {
  ronda = await startInstallation();
});
afterEach(() => vi.useRealTimers());
afterAll(() => ronda[Symbol.asyncDispose]());

/** An organisation with two staff accounts and a customer's leaked. */
async function breached(name) {
  const domain = `${name}.example`;
  const owner = await ronda.addOrganisation(name, { domains: [domain] });
  const lines = [`ani@${domain}`, `budi@${domain}`, `https://${domain}/masuk:tamu@surel.example`];
  await ronda.import('combo', lines.map((line) => `${line}:${PASSWORD}`).join('\n'), { name: `Daftar ${name}` });
  await ronda.patrol();
  return { ...owner, findingIds: (await findingsOf(owner)).map(({ id }) => id) };
}

const confirm = ({ call }, fields = {}) => call(api.confirmIncident, { title: 'Uji', ...fields });
const sectionOf = (notice, name, locale = 'id') => notice.letters[locale].sections.find((each) => each.name === name);
const wordsOf = (notice, locale) => notice.letters[locale].sections.map(({ text }) => text).join('\n');
const dueOf = ({ deadlines }) => Object.fromEntries(deadlines.map(({ duty, dueAt }) => [duty, dueAt]));
const pdfText = async ({ call }, input) => (await pdfPages((await call(api.downloadNotice, input)).content)).join(' ');
const errorsOf = async (call) => (await failureOf(call)).errors;

test('confirming findings starts the clocks of each regime, which follow the standing facts until they stop', async () => {
  const owner = await breached('jam');
  const { call, findingIds, organisationId } = owner;
  await call(api.updateIncidentProfile, { regimes: ['pdp', 'ojk'] });
  const incident = await confirm(owner, { knownAt: '2026-03-06T16:30', findingIds });
  const { id } = incident;
  expect(incident).toMatchObject({
    knownAt: '2026-03-06T09:30:00.000Z',
    severity: 'high',
    lacksHolidays: true,
    fromFindings: { people: 3, staff: 2, customers: 1, dataClasses: ['Email addresses', 'Passwords'] },
  });
  expect(dueOf(incident)).toEqual({
    'ojk-initial': '2026-03-07T09:30:00.000Z',
    'pdp-people': '2026-03-09T09:30:00.000Z',
    'pdp-authority': '2026-03-09T09:30:00.000Z',
    'ojk-report': '2026-03-13T16:59:59.999Z',
  });
  await confirm(owner, { regimes: [] });
  expect((await call(api.listIncidents, { findingId: findingIds[0] })).items).toMatchObject([{ id }]);

  const sent = (duty, sentAt) => call(api.recordNoticeSent, { id, duty, sentAt, way: 'email' });
  expect((await sent('ojk-initial', '2026-03-07T16:30')).state).toBe('met');
  expect((await sent('pdp-people', '2026-03-09T16:31')).state).toBe('late');
  await call(api.moveDeadline, { id, duty: 'pdp-authority', dueAt: '2026-03-20T00:00:00Z', reason: 'Diberi waktu' });
  await call(api.updateIncidentProfile, {
    periods: { 'ojk-initial': 1, 'pdp-authority': 48, bssn: 12 },
    holidays: [{ day: '2026-03-13', name: 'Libur' }],
  });
  const changed = await call(api.updateIncident, { id, addRegime: 'bssn' });
  expect([dueOf(changed), changed.lacksHolidays]).toEqual([
    {
      ...dueOf(incident),
      bssn: '2026-03-06T21:30:00.000Z',
      'pdp-authority': '2026-03-20T00:00:00.000Z',
      'ojk-report': '2026-03-16T16:59:59.999Z',
    },
    false,
  ]);
  await call(api.moveDeadline, { id, duty: 'pdp-authority', reason: 'Keliru' });
  expect((await call(api.listRunningDeadlines, {})).items).toMatchObject([
    { duty: 'bssn', state: 'overdue', incident: { id } },
    { duty: 'pdp-authority', dueAt: '2026-03-08T09:30:00.000Z', dueReason: null },
    { duty: 'ojk-report' },
  ]);
  const between = (from, to) => incidentsBetween(ronda.context.db, organisationId, new Date(from), new Date(to));
  expect(await between('2026-03-01', incident.knownAt)).toMatchObject([{ id, deadlines: { length: 5 } }]);
  expect(await between('2026-03-07', '2026-03-31')).toEqual([]);

  expect((await failureOf(call(api.updateIncident, { id, status: 'closed' }))).message).toMatch(/^3 notices are still/);
  for (const duty of ['bssn', 'pdp-authority', 'ojk-report'])
    await call(api.waiveNotice, { id, duty, reason: 'Bukan' });
  expect((await call(api.updateIncident, { id, status: 'closed' })).closedAt).not.toBeNull();
  expect((await call(api.listIncidents, { status: 'active' })).total).toBe(1);
  await call(api.resumeNotice, { id, duty: 'bssn', reason: 'Ternyata wajib' });
  expect(await call(api.getIncident, { id })).toMatchObject({ status: 'open', closedAt: null });
  expect((await failureOf(call(api.deleteIncident, { id }))).code).toBe('incident_reported');

  const kinds = [];
  for (let cursor; cursor !== null; ) {
    const page = await call(api.listIncidentTimeline, { id, limit: 5, cursor });
    kinds.unshift(...page.items.map(({ kind }) => kind).reverse());
    cursor = page.nextCursor;
  }
  expect(kinds.join(' ')).toBe('confirmed sent sent moved started restored waived waived waived status resumed status');
  const log = (await call(listActivity, { limit: 100 })).items.map((entry) =>
    describeActivity(entry, translator('en')),
  );
  expect(log).toContain(`Recorded as sent for INS-${id}: Initial notification to OJK`);
});

test('a corrected known time moves the deadline of a sent notice too, by the period that it had', async () => {
  const owner = await ronda.addOrganisation('ralat');
  const { call } = owner;
  const { id } = await confirm(owner, { knownAt: '2026-03-06T10:00', regimes: ['pdp', 'ojk'] });
  await call(api.moveDeadline, { id, duty: 'pdp-authority', dueAt: '2026-03-20T10:00', reason: 'Diberi waktu' });
  for (const duty of ['pdp-people', 'pdp-authority', 'ojk-report'])
    await call(api.recordNoticeSent, { id, duty, sentAt: '2026-03-09T09:00', way: 'email' });
  await call(api.updateIncidentProfile, { periods: { 'pdp-people': 200 } });
  expect((await call(api.updateIncident, { id, knownAt: '2026-03-04T10:00' })).deadlines).toMatchObject([
    { duty: 'ojk-initial' },
    { duty: 'pdp-people', state: 'late', dueAt: '2026-03-07T03:00:00.000Z' },
    { duty: 'ojk-report', state: 'met', dueAt: '2026-03-11T16:59:59.999Z' },
    { duty: 'pdp-authority', state: 'met', dueAt: '2026-03-20T03:00:00.000Z' },
  ]);
});

test('times that cannot be are refused, and nothing of the change is kept', async () => {
  const owner = await ronda.addOrganisation('waktu');
  const { call } = owner;
  const future = new Date(Date.now() + HOUR).toISOString();
  expect(await errorsOf(confirm(owner, { knownAt: future }))).toEqual({ knownAt: ['This time is in the future'] });
  for (const knownAt of ['0026-03-06T10:00', '2026-02-30T10:00', '06/03/2026'])
    expect(await errorsOf(confirm(owner, { knownAt }))).toHaveProperty('knownAt');
  const [others] = (await breached('lain')).findingIds;
  expect(await errorsOf(confirm(owner, { findingIds: [others] }))).toHaveProperty('findingIds');
  expect((await call(api.listIncidents, {})).total).toBe(0);

  const { id } = await confirm(owner, { knownAt: '2026-03-06T10:00' });
  const notice = { id, duty: 'pdp-people', way: 'letter', reason: 'x' };
  expect(await errorsOf(call(api.recordNoticeSent, { ...notice, sentAt: '2026-03-06T09:59' }))).toHaveProperty(
    'sentAt',
  );
  expect(await errorsOf(call(api.moveDeadline, { ...notice, dueAt: '2026-03-05T10:00' }))).toHaveProperty('dueAt');
  await call(api.moveDeadline, { ...notice, dueAt: '2026-03-06T20:00' });
  expect(await errorsOf(call(api.updateIncident, { id, knownAt: '2026-03-06T21:00' }))).toHaveProperty('knownAt');
  await call(api.recordNoticeSent, { ...notice, sentAt: '2026-03-07T10:00' });
  expect(await errorsOf(call(api.updateIncident, { id, knownAt: '2026-03-08T10:00' }))).toHaveProperty('knownAt');
  const muddled = { id, title: 'Baru', knownAt: '2026-03-05T10:00', occurredOn: '2026-03-06' };
  expect(await errorsOf(call(api.updateIncident, muddled))).toHaveProperty('occurredOn');
  expect(await call(api.getIncident, { id })).toMatchObject({ title: 'Uji', knownAt: '2026-03-06T03:00:00.000Z' });
  const { items } = await call(api.listIncidentTimeline, { id });
  expect(items.map(({ kind }) => kind)).toEqual(['sent', 'moved', 'confirmed']);
  expect((await failureOf(call(api.removeTimelineEntry, { id, entryId: items[0].id }))).status).toBe(404);
  expect(await errorsOf(call(api.addTimelineEntry, { id, kind: 'note', text: { id: ' ' } }))).toHaveProperty('text');
  expect(await errorsOf(call(api.updateIncidentProfile, { workingDays: [] }))).toHaveProperty('workingDays');
});

test('each draft lists what its rule still lacks, and then holds it in both languages', async () => {
  const owner = await breached('draf');
  const { call, findingIds } = owner;
  const { id, missing } = await confirm(owner, { knownAt: '2026-03-06T16:30', findingIds, regimes });
  const contact = ['officerName', 'officerContact', 'signer'];
  const pdp = ['description', 'occurredOn', 'cause', 'actions', 'recovery', ...contact];
  const cyber = ['address', 'description', 'systems', 'occurredOn', 'impact', 'actions', ...contact];
  const lacking = {
    'pdp-people': pdp,
    'pdp-authority': [...pdp, 'pdpAuthority', 'address'],
    bssn: [...cyber, 'sectorCsirt'],
    'ojk-initial': cyber,
    'ojk-report': [...cyber, 'cause', 'recovery', 'prevention'],
  };
  expect(missing).toHaveLength(10);
  for (const { duty, needs } of missing) expect(needs.toSorted(), duty).toEqual(lacking[duty].toSorted());
  expect(await pdfText(owner, { id, duty: 'bssn', locale: 'id' })).toMatch(/\[Belum diisi: Dampak\].*DRAF: BELUM/);

  await call(api.updateIncidentProfile, PROFILE);
  await call(api.updateIncident, { id, occurredOn: '2026-03-01' });
  for (const part of accountParts)
    for (const locale of ['id', 'en'])
      await call(api.saveIncidentAccount, { id, part, locale, version: 0, text: `${part}-${locale}` });
  const add = (kind, happenedAt, text) => call(api.addTimelineEntry, { id, kind, happenedAt, text });
  const action = await add('action', '2026-03-06T18:00', { id: 'Sandi {{known}} $t(common.save) direset' });
  await add('event', '2026-03-02T08:00', { id: 'Login janggal', en: 'Odd sign-in' });
  await add('note', undefined, { id: 'INTERNAL', en: 'INTERNAL' });
  expect(sectionOf(await call(api.getIncidentNotice, { id, duty: 'bssn' }), 'handling', 'en')).toMatchObject({
    text: '- 6 March 2026 at 18:00 GMT+7: Sandi {{known}} $t(common.save) direset',
    warnings: ['untranslated'],
  });
  await call(api.updateTimelineEntry, { id, entryId: action.id, text: { en: 'Passwords reset' } });
  await call(api.recordNoticeSent, { id, duty: 'ojk-initial', way: 'portal', reference: 'OJK-{{time}}-7' });

  const holds = {
    'pdp-people': [
      /article 46/,
      /- Passwords\n/,
      /1 March 2026.*6 March 2026 at 16:30/,
      /cause-en/,
      /Change your password/,
    ],
    'pdp-authority': [
      /Lembaga Contoh/,
      /At least 3 accounts/,
      /will be notified/,
      /cause-en/,
      /recovery-en/,
      /Leaked credential: 3/,
    ],
    bssn: [/CSIRT Contoh/, /Odd sign-in\n.*16:30 GMT\+7: The incident became known/, /impact-en/, /national CSIRT/],
    'ojk-initial': [/29\/SEOJK/, /systems-en/, /impact-en/],
    'ojk-report': [/through the reporting portal.\nReference: OJK-\{\{time\}\}-7/, /cause-en/, /prevention-en/],
  };
  for (const duty of duties) {
    const notice = await call(api.getIncidentNotice, { id, duty });
    for (const pattern of [...holds[duty], /description-en/, /Passwords reset/, /dpo@example.com/])
      expect(wordsOf(notice, 'en'), duty).toMatch(pattern);
    expect(wordsOf(notice, 'id'), duty).toMatch(/description-id.*direset.*Pejabat Contoh/s);
    expect(JSON.stringify(notice), duty).not.toMatch(/letters\.|incidents\.|INTERNAL|Rahasia|ani@|tamu@|Daftar draf/);
    const sections = Object.values(notice.letters).flatMap((letter) => letter.sections);
    expect(sections.flatMap(({ needs, warnings }) => [...needs, ...warnings])).toEqual([]);
  }
  await call(api.updateIncident, { id, peopleCount: 12_500, dataClasses: ['Government issued IDs', 'Slip gaji'] });
  const printed = await pdfText(owner, { id, duty: 'pdp-authority', locale: 'id' });
  expect(printed).toMatch(/Slip gaji.*12\.500 orang.*1 Maret 2026.*16\.30 WIB.*Direktur Contoh/);
  expect(printed).not.toMatch(/DRAF|Belum diisi|Kata sandi/);
});

test('an edit outlasts new facts and a second editor, and sending freezes the text that was read', async () => {
  const owner = await ronda.addOrganisation('sunting');
  const editor = await ronda.addMember(owner, 'editor');
  const { call } = owner;
  const { id } = await confirm(owner);
  const notice = { id, duty: 'pdp-people' };
  const read = () => call(api.getIncidentNotice, notice);
  const write = (who, section, text, version = 0) =>
    who.call(api.saveNoticeSection, { ...notice, locale: 'id', section, text, version });

  const race = await Promise.allSettled([
    write(owner, 'cause', 'Versi A'),
    write(editor, 'cause', 'Versi B'),
    write(editor, 'recovery', 'Segera. [Belum diisi: Upaya pemulihan]'),
  ]);
  expect(race.map(({ reason }) => reason?.data.code ?? 'saved').sort()).toEqual(['edit_conflict', 'saved', 'saved']);
  const winner = race[0].reason ? 'Versi B' : 'Versi A';
  const account = { id, part: 'cause', locale: 'id', version: 0 };
  await call(api.saveIncidentAccount, { ...account, text: 'Phishing' });
  expect((await failureOf(editor.call(api.saveIncidentAccount, { ...account, text: 'x' }))).message).toMatch(/^Owner /);
  const edited = await read();
  expect(sectionOf(edited, 'cause')).toMatchObject({
    text: winner,
    draft: 'Phishing',
    warnings: ['outdated'],
    needs: [],
  });
  expect(sectionOf(edited, 'cause', 'en').warnings).toEqual(['untranslated', 'editedElsewhere']);
  expect(sectionOf(edited, 'recovery').needs).toEqual(['recovery']);
  expect(sectionOf(await write(owner, 'cause', winner, 1), 'cause').warnings).toEqual([]);
  expect(sectionOf(await write(owner, 'cause', null, 2), 'cause')).toMatchObject({ text: 'Phishing', version: 3 });
  expect((await failureOf(write(editor, 'cause', 'Basi', 0))).code).toBe('edit_conflict');

  const record = (fingerprint) => call(api.recordNoticeSent, { ...notice, way: 'email', fingerprint });
  expect((await failureOf(record(edited.fingerprint))).code).toBe('notice_changed');
  const { fingerprint } = await read();
  await record(fingerprint);
  const printed = await pdfText(owner, { ...notice, locale: 'id' });
  await call(api.updateIncidentProfile, PROFILE);
  await call(api.saveIncidentAccount, { ...account, version: 1, text: 'Malware' });
  for (const change of [() => write(editor, 'cause', 'x', 3), () => record(fingerprint)])
    expect((await failureOf(change())).code).toBe('notice_frozen');
  await editor.call(api.correctNoticeSent, { ...notice, reference: 'TT-1' });
  expect(await read()).toMatchObject({
    fingerprint,
    state: 'met',
    sending: { way: 'email', reference: 'TT-1', recordedBy: 'Owner' },
  });
  expect(await pdfText(owner, { ...notice, locale: 'id' })).toBe(printed);

  await call(api.resumeNotice, { ...notice, reason: 'Salah catat' });
  expect(wordsOf(await read(), 'id')).toMatch(/Malware.*Segera\./s);
  await call(api.deleteIncident, { id });
  expect(Object.keys(await ronda.rowsOf(owner.organisationId)).filter((table) => /^incident/.test(table))).toEqual([
    'incident_profiles',
  ]);
});

test('a finding that is hidden, restricted or removed leaves nothing of itself where it may not be', async () => {
  const owner = await breached('tabir');
  const { call, findingIds, organisationId } = owner;
  const { db, corpus } = ronda.context;
  await ronda.import('combo', 'terbatas@tabir.example:x\nani@tabir.example:y', { name: 'Terbatas' });
  await ronda.patrol();
  const source = await datasets(corpus).findOne({ where: { name: 'Terbatas' } });
  await source.update({ isRestricted: true });
  const restricted = (await findingsOf(owner)).at(-1).id;
  const { id } = await confirm(owner, { findingIds });
  const key = await ronda.addKey(owner);
  for (const scope of ['export', 'findings.view']) {
    const { call: lacking } = await ronda.addKey(owner, { scopes: [scope] });
    expect((await failureOf(lacking(api.downloadNotice, { id, duty: 'pdp-people', locale: 'id' }))).status).toBe(403);
  }
  expect(await errorsOf(key.call(api.linkIncidentFindings, { id, add: [restricted] }))).toHaveProperty('add');
  await call(api.linkIncidentFindings, { id, add: [restricted, findingIds[0]] });

  const seenBy = async (who) => ({
    ...(await who.call(api.getIncident, { id })).fromFindings,
    listed: (await who.call(api.listIncidentFindings, { id })).total,
    holding: (await who.call(api.listIncidents, { findingId: restricted })).total,
    notice: sectionOf(await who.call(api.getIncidentNotice, { id, duty: 'pdp-authority' }), 'people', 'en').text,
  });
  const notice = expect.stringContaining('At least 3');
  expect(await seenBy(owner)).toMatchObject({ people: 4, listed: 4, holding: 1, withheld: 0, notice });
  expect(await seenBy(key)).toMatchObject({ people: 3, listed: 3, holding: 0, withheld: 1, notice });
  expect(JSON.stringify(await key.call(api.listIncidentFindings, { id }))).not.toMatch(/terbatas/i);
  expect((await call(api.getIncidentNotice, { id, duty: 'pdp-people' })).restricted).toBe(1);

  await claims(db).update({ status: 'lapsed' }, { where: { organisationId } });
  expect(await seenBy(owner)).toMatchObject({
    people: 0,
    dataClasses: [],
    listed: 0,
    holding: 0,
    withheld: 4,
    notice: '[Missing: Number of people]',
  });
  await claims(db).update({ status: 'verified' }, { where: { organisationId } });
  await removeDataset(ronda.context, source.id);
  await call(api.linkIncidentFindings, { id, remove: [findingIds[0]] });
  expect(await seenBy(owner)).toMatchObject({ people: 2, listed: 2, withheld: 0 });
});

test('two workers send each reminder once, to those who asked, until the notice is sent', async () => {
  const owner = await ronda.addOrganisation('ingat');
  const [admin, editor] = [await ronda.addMember(owner, 'admin', 'id'), await ronda.addMember(owner, 'editor')];
  const { id, knownAt } = await confirm(owner, { title: 'VPN\nbocor', regimes: ['pdp'] });
  await owner.call(api.waiveNotice, { id, duty: 'pdp-people', reason: 'x' });
  await using second = await openContext(ronda.context.settings, createLogger('silent'));
  let count = 0;
  async function mailedAfter(hours) {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(knownAt) + hours * HOUR });
    await Promise.all([ronda.context, second].map(sendReminders));
    vi.useRealTimers();
    const fresh = (await mailsTo(ronda, owner.user.email)).slice(count);
    count += fresh.length;
    return fresh.map(({ subject }) => /\((.*)\): VPN bocor$/.exec(subject)[1]);
  }

  expect(await mailedAfter(1)).toEqual(['2 days 23 h left']);
  expect(await mailedAfter(47)).toEqual([]);
  expect(await mailedAfter(49)).toEqual(['23 h left']);
  // Nothing ran at six hours to go.
  expect(await mailedAfter(71.5)).toEqual(['30 min left']);
  expect(await mailedAfter(72.25)).toEqual(['15 min overdue']);
  expect(await mailedAfter(97)).toEqual(['1 day 1 h overdue']);
  expect(await mailedAfter(300)).toEqual([]);
  const notice = { id, duty: 'pdp-authority' };
  const dueAt = new Date(Date.parse(knownAt) + 305 * HOUR).toISOString();
  await owner.call(api.moveDeadline, { ...notice, dueAt, reason: 'x' });
  expect(await mailedAfter(300)).toEqual(['5 h left']);
  await owner.call(api.recordNoticeSent, { ...notice, way: 'portal' });
  expect(await mailedAfter(306)).toEqual([]);

  const mails = await mailsTo(ronda, admin.user.email);
  expect([mails.length, await mailsTo(ronda, editor.user.email)]).toEqual([6, []]);
  expect(mails[0].text).toMatch(new RegExp(`lembaga PDP: tenggat .* WIB.*bukan nasihat hukum.*/incidents/${id}`, 's'));
  expect(mails[0].text).not.toContain('subjek data');
});

test('the sample incident is made once, labelled, never reminded of, and removed alone', async () => {
  const owner = await breached('bankcontoh');
  const { call, findingIds } = owner;
  await ronda.import('combo', `${INFECTED_STAFF}:x`, { name: 'Contoh', isSample: true });
  await ronda.patrol();
  for (const _ of [1, 2]) await samples.afterFindings(ronda.context, owner);
  const { items } = await call(api.listIncidents, {});
  expect(items).toMatchObject([{ isSample: true, deadlines: { length: 5 } }]);
  const [{ id }] = items;
  expect(await pdfText(owner, { id, duty: 'pdp-people', locale: 'en' })).toMatch(/VPN password.*SAMPLE: DO NOT SEND/);
  expect(await errorsOf(call(api.linkIncidentFindings, { id, add: findingIds }))).toHaveProperty('add');
  await sendReminders(ronda.context);
  expect((await mailsTo(ronda, owner.user.email)).filter(({ subject }) => /deadline/.test(subject))).toEqual([]);

  const real = await confirm(owner, { findingIds });
  await samples.remove(ronda.context);
  expect((await call(api.listIncidents, {})).items).toMatchObject([{ id: real.id }]);
});
