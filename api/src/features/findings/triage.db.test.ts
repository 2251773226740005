import { afterAll, beforeAll, expect, test } from 'vitest';

import { checklistOf } from '#shared/catalog/finding-words.ts';
import {
  commentOnFinding,
  getFinding,
  listAssignees,
  listFindingEvents,
  listFindings,
  updateFinding,
  updateFindings,
} from '#shared/contract/findings.ts';
import { deleteMembers, listMembers, updateMember } from '#shared/contract/team.ts';
import { findingsOf, mailsTo } from '#test/alerts.ts';
import { failureOf } from '#test/client.ts';
import { daysAgo, zipOf } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { stealerLog } from '#test/stealer-logs.ts';

let ronda;
beforeAll(async () => {
  ronda = await startInstallation();
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function withFindings(name, ...logins) {
  const owner = await ronda.addOrganisation(name, { domains: [`${name}.example`] });
  await ronda.import('combo', logins.map((login) => `${login}@${name}.example:sandi-1`).join('\n'));
  await ronda.patrol();
  return { ...owner, ids: (await findingsOf(owner)).map(({ id }) => id) };
}

test('findings are assigned, dated and closed in bulk, filtered by each, and keep their history', async () => {
  const owner = await withFindings('satu', 'ani', 'budi', 'cici');
  const [editor, viewer] = [await ronda.addMember(owner, 'editor'), await ronda.addMember(owner, 'viewer')];
  const [first, second] = owner.ids;
  const subjects = async (who, filter) => (await findingsOf(who, filter)).map(({ subject }) => subject.split('@')[0]);
  expect((await viewer.call(listAssignees, {})).items.map(({ name }) => name)).toEqual(['Owner', 'editor']);
  expect((await failureOf(owner.call(updateFinding, { id: first, assigneeId: viewer.user.id }))).errors).toHaveProperty(
    'assigneeId',
  );

  await owner.call(updateFindings, { ids: [first, second], assigneeId: editor.user.id, dueOn: '2020-01-31' });
  await editor.call(commentOnFinding, { id: second, text: '<b>Sudah</b> diatur ulang' });
  await editor.call(updateFinding, { id: second, status: 'resolved' });
  expect(await subjects(editor, { assignee: 'me' })).toEqual(['ani', 'budi']);
  expect(await subjects(owner, { assignee: 'nobody' })).toEqual(['cici']);
  expect(await subjects(owner, { timing: 'overdue' })).toEqual(['ani']);
  for (const [start, end] of [
    ['from', 'to'],
    ['closedFrom', 'closedTo'],
  ]) {
    const reversed = await failureOf(subjects(owner, { [start]: '2020-02-01', [end]: '2020-01-31' }));
    expect(reversed.errors).toHaveProperty(start);
  }
  expect(await subjects(owner, { from: '2020-02-01' })).toHaveLength(3);
  expect(await subjects(owner, { query: 'BUDI@satu[.]' })).toEqual(['budi']);
  expect((await mailsTo(ronda, editor.user.email)).map(({ subject }) => subject)).toEqual([
    '[Ronda] 2 findings were assigned to you',
  ]);
  const { items } = await viewer.call(listFindingEvents, { id: second });
  expect(items.map(({ type, actor, value }) => [type, actor, value])).toEqual([
    ['status', 'editor', 'resolved'],
    ['comment', 'editor', '<b>Sudah</b> diatur ulang'],
    ['due', 'Owner', '2020-01-31'],
    ['assignee', 'Owner', 'editor'],
  ]);

  await ronda.addKey(editor);
  const { items: members } = await owner.call(listMembers, { query: 'editor' });
  expect(members).toMatchObject([{ openFindings: 1, activeKeys: 1 }]);
  await owner.call(updateMember, { id: editor.user.id, isActive: false });
  expect(await subjects(owner, { assignee: 'nobody' })).toEqual(['ani', 'cici']);
  expect((await owner.call(listFindingEvents, { id: first })).items[0]).toMatchObject({ actor: 'Owner', value: '' });
  await owner.call(deleteMembers, { ids: [editor.user.id] });
  expect(await subjects(owner, { assignee: 'nobody' })).toHaveLength(3);
});

test("a bulk change that names another organisation's finding changes nothing", async () => {
  const [own, other] = [await withFindings('dua', 'ani'), await withFindings('tiga', 'ani')];
  expect(
    (await failureOf(own.call(updateFindings, { ids: [...own.ids, ...other.ids], status: 'resolved' }))).status,
  ).toBe(404);
  expect([...(await findingsOf(own)), ...(await findingsOf(other))].map(({ status }) => status)).toEqual([
    'new',
    'new',
  ]);
});

test('a new infection reopens a finding with the same password, and the same one in another source does not', async () => {
  const {
    call,
    ids: [id],
  } = await withFindings('empat', 'ani');
  const infect = async (infectedAt, name) => {
    const logins = [['https://toko.example.org/', 'ani@empat.example', 'sandi-1']];
    await ronda.import('stealer', zipOf(stealerLog('Lumma', { infectedAt, logins })), { name });
    await ronda.patrol();
    return call(getFinding, { id });
  };
  const infectedAt = daysAgo(3);
  const infected = await infect(infectedAt, 'Log A');
  expect([infected.severity, checklistOf(infected)]).toEqual([
    'critical',
    ['stealer-log.1', 'stealer-log.2', 'stealer-log.3'],
  ]);
  expect((await failureOf(call(updateFinding, { id, step: { name: 'customer.1', isDone: true } }))).status).toBe(422);
  await call(updateFinding, { id, status: 'resolved', step: { name: 'stealer-log.3', isDone: true } });

  expect(await infect(infectedAt, 'Log B')).toMatchObject({
    status: 'resolved',
    doneSteps: ['stealer-log.3'],
    sources: { length: 3 },
  });
  expect(await infect(daysAgo(1), 'Log B')).toMatchObject({ status: 'new', doneSteps: [] });
  expect((await call(listFindingEvents, { id })).items[0]).toMatchObject({ type: 'reopened', actor: null });
});

test('the most severe come first, page by page, with no gap or repeat', async () => {
  const { call } = await ronda.addOrganisation('Lima', { domains: ['lima.example'] });
  const hash = 'ab'.repeat(16);
  await ronda.import(
    'combo',
    `a@lima.example:x\nb@lima.example:${hash}\nhttps://lima.example:c@lima.example:x\nd@lima.example:x\ne@lima.example:x`,
  );
  await ronda.patrol();
  const pages = [];
  for (let cursor; cursor !== null; ) {
    const { items, nextCursor } = await call(listFindings, { order: 'severity', limit: 2, cursor });
    pages.push(items.map(({ subject }) => subject[0]).join(''));
    cursor = nextCursor;
  }
  expect(pages).toEqual(['ce', 'da', 'b']);
});
