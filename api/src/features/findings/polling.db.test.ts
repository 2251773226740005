import { afterAll, beforeAll, expect, test } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { findings } from '#core/findings/findings.ts';
import { addDays, dayOf } from '#platform/days.ts';
import { listFindings, pollFindings, updateFinding } from '#shared/contract/findings.ts';
import { failureOf } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';

let ronda;
beforeAll(async () => {
  ronda = await startInstallation();
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function leak(lines, name = 'First list') {
  await ronda.import('combo', lines.join('\n'), { name });
  await ronda.patrol();
}

async function watching(name) {
  const domain = `${name}.example`;
  const owner = await ronda.addOrganisation(name, { domains: [domain] });
  const { call } = await ronda.addKey(owner);
  let cursor;
  async function poll(limit = 2) {
    const seen = [];
    for (let hasMore = true; hasMore; ) {
      const page = await call(pollFindings, { cursor, limit });
      seen.push(...page.items);
      ({ nextCursor: cursor, hasMore } = page);
    }
    return seen;
  }
  const names = async () => (await poll()).map(({ subject }) => subject.split('@')[0]);
  return { owner, poll, names, line: (login, password = 'Sandi-pertama1') => `${login}@${domain}:${password}` };
}

test('each finding comes once, and again only when it has changed', async () => {
  const { owner, poll, names, line } = await watching('satu');
  expect(await names()).toEqual([]);
  await leak(['a', 'b', 'c', 'd', 'e'].map((login) => line(login)));
  const first = await poll();
  expect(first).toHaveLength(5);
  await ronda.patrol();
  expect(await names()).toEqual([]);

  await owner.call(updateFinding, { id: first[0].id, status: 'resolved' });
  const [resolved, ...others] = await poll();
  expect([resolved, others]).toMatchObject([{ id: first[0].id, status: 'resolved', closedAt: expect.any(String) }, []]);
  expect(resolved.changedAt > first[0].changedAt).toBe(true);

  await leak([line('b')], 'Second list');
  expect(await poll(), 'another source').toMatchObject([{ subject: 'b@satu.example', sources: [{}, {}] }]);
  await findings(ronda.context.db).update(
    { assigneeId: owner.user.id },
    { where: { organisationId: owner.organisationId, id: first[4].id } },
  );
  expect(await poll(), 'a bulk update').toMatchObject([{ id: first[4].id }]);
  expect(await names()).toEqual([]);
});

test('a change is not lost when a poll numbers the finding between its reading and its saving', async () => {
  const { owner, poll, line } = await watching('dua');
  await leak([line('a')]);
  const stale = await findings(ronda.context.db).findOne({ where: { organisationId: owner.organisationId } });
  await poll();
  await stale.update({ status: 'investigating' });
  expect(await poll()).toMatchObject([{ status: 'investigating' }]);
});

test('polls during imports and triage end with every finding as it is, and never give one state twice', async () => {
  const { owner, poll, line } = await watching('tiga');
  let isDone = false;
  const writing = (async () => {
    for (let round = 0; round < 4; round++) {
      await leak(Array.from({ length: 6 }, (_, n) => line(`r${round}n${n}`)));
      const { items } = await owner.call(listFindings, { status: 'new', limit: 3 });
      await Promise.all(items.map(({ id }) => owner.call(updateFinding, { id, status: 'resolved' })));
    }
  })().finally(() => {
    isDone = true;
  });
  const seen = [];
  while (!isDone) seen.push(...(await poll(5)));
  await writing;
  seen.push(...(await poll(5)));

  const { items } = await owner.call(listFindings, { limit: 100 });
  const byId = (list) => new Map(list.map((finding) => [finding.id, finding]));
  expect(items).toHaveLength(24);
  expect(byId(seen)).toEqual(byId(items));
  expect(new Set(seen.map((finding) => JSON.stringify(finding))).size).toBe(seen.length);
});

test('a finding that was hidden while its domain had lapsed comes when the domain is back', async () => {
  const { owner, names, line } = await watching('empat');
  await leak([line('a')]);
  // Another reader gives it its place before this one has read it.
  await owner.call(pollFindings, {});
  const setStatus = (status) =>
    claims(ronda.context.db).update({ status }, { where: { organisationId: owner.organisationId } });
  await setStatus('lapsed');
  await ronda.import(
    'ransomlook',
    JSON.stringify([{ post_title: 'empat.example', group_name: 'akira', discovered: '2026-01-02 03:04:05' }]),
  );
  await ronda.patrol();
  expect(await names()).toEqual(['empat.example']);
  await setStatus('verified');
  expect(await names()).toEqual(['a']);
});

test('a cursor that Ronda did not give is refused', async () => {
  const { call } = await ronda.addOrganisation('lima');
  expect((await failureOf(call(pollFindings, { cursor: '1_2' }))).errors).toEqual({ cursor: ['Invalid format'] });
});

test('the list can be narrowed to the days on which findings were found', async () => {
  const { owner, line } = await watching('enam');
  await leak([line('a')]);
  const [{ createdAt }] = (await owner.call(listFindings, {})).items;
  const day = dayOf(new Date(createdAt), 'Asia/Jakarta');
  const totalOn = async (on) => (await owner.call(listFindings, { from: on, to: on })).total;
  expect([await totalOn(addDays(day, -1)), await totalOn(day), await totalOn(addDays(day, 1))]).toEqual([0, 1, 0]);
});
