import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { organisations } from '#core/access/organisations.ts';
import { users } from '#core/access/users.ts';
import { activity } from '#core/audit/activity.ts';
import { startInstallation } from '#test/installation.ts';
import { appendRows, findRow, findRows } from './direct.ts';
import { groupCommit } from './group-commit.ts';

let ronda, db, organisationId, user;
beforeAll(async () => {
  ronda = await startInstallation();
  ({ db } = ronda.context);
  ({ organisationId, user } = await ronda.addOrganisation('Satu'));
});
afterAll(() => ronda[Symbol.asyncDispose]());

test('a row is found as Sequelize finds it, and can be changed', async () => {
  const where = { organisationId, id: user.id };
  const blockedUntil = new Date('2026-03-04T05:06:07.089Z');
  await users(db).update(
    { permissions: ['search'], totpKey: Buffer.of(0, 255), blockedUntil, name: "😀'?" },
    { where },
  );
  const found = await findRow(db, users, where);
  expect(found.get()).toEqual((await users(db).findOne({ where })).get());
  expect(found.changed()).toBe(false);
  await found.update({ name: 'Lain' });
  expect(await findRow(db, users, { ...where, name: ['Lain', 'Dua'] })).toMatchObject({ id: user.id, blockedUntil });
  expect(await findRows(db, users, { organisationId, id: [] })).toEqual([]);
});

test('a search that names no organisation, or leaves a value out, fails', async () => {
  await expect(findRows(db, users, { id: user.id })).rejects.toThrow('must name an organisation');
  await expect(findRows(db, users, { organisationId, id: undefined })).rejects.toThrow('cannot look for id');
});

test('a row is appended as Sequelize stores it', async () => {
  const row = { organisationId, action: 'same', details: { a: 'é"' }, createdAt: new Date('2026-03-04T05:06:07.089Z') };
  await appendRows(db, activity, [row]);
  await activity(db).create(row);
  const where = { organisationId, action: 'same', createdAt: row.createdAt };
  const [appended, created] = await activity(db).findAll({ where, attributes: { exclude: ['id'] }, raw: true });
  expect(appended).toEqual(created ?? 'two rows');
});

const log = groupCommit(async (db, rows) => {
  await appendRows(db, activity, rows);
  if (rows.some(({ details }) => details.isBad)) throw new Error('rusak');
});
const logged = (action) => activity(db).count({ where: { organisationId, action } });
const logAll = (action, all) => Promise.allSettled(all.map((details) => log(db, { organisationId, action, details })));

test('writes that arrive together share one commit', async () => {
  const transaction = vi.spyOn(db.sequelize, 'transaction');
  await logAll('together', [{}, {}, {}]);
  expect([await logged('together'), transaction.mock.calls.length]).toEqual([3, 1]);
  transaction.mockRestore();
});

test('one that fails takes no other with it, and none is stored twice', async () => {
  const outcomes = await logAll('mixed', [{}, { isBad: 1 }, {}]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(await logged('mixed')).toBe(2);
});

test('a commit whose answer was lost is not repeated', async () => {
  const { sequelize } = db;
  const real = sequelize.transaction.bind(sequelize);
  const transaction = vi.spyOn(sequelize, 'transaction');
  transaction.mockImplementation((work) => real(work).then(() => Promise.reject(new Error('putus'))));
  const outcomes = await logAll('lost', [{}, {}]);
  transaction.mockRestore();
  expect([outcomes.map(({ status }) => status), await logged('lost')]).toEqual([['rejected', 'rejected'], 2]);
});

test("inside a transaction a write is that transaction's", async () => {
  const failing = db.transaction(async () => {
    await logAll('inside', [{}]);
    throw new Error('batal');
  });
  await expect(failing).rejects.toThrow('batal');
  expect(await logged('inside')).toBe(0);
});

test('look-ups that arrive together share one statement, and each gets its own rows as its own objects', async () => {
  const other = await ronda.addOrganisation('Dua');
  const select = vi.spyOn(db, 'select');
  const found = await Promise.all(
    [organisationId, other.organisationId, 999, organisationId].map((id) => findRow(db, organisations, { id })),
  );
  expect([found.map((row) => row?.name), select.mock.calls.length]).toEqual([['Satu', 'Dua', undefined, 'Satu'], 1]);
  select.mockRestore();
  expect(found[0].brands).not.toBe(found[3].brands);
  const where = { id: user.id };
  const [own, foreign] = await Promise.all(
    [organisationId, other.organisationId].map((id) => findRow(db, users, { ...where, organisationId: id })),
  );
  expect([own?.id, foreign]).toEqual([user.id, undefined]);
});

test('a look-up never joins one that has started, so it sees what was committed meanwhile', async () => {
  const { promise: isRead, resolve: markRead } = Promise.withResolvers();
  const { promise: mayAnswer, resolve: letAnswer } = Promise.withResolvers();
  const real = db.select.bind(db);
  const select = vi.spyOn(db, 'select').mockImplementationOnce(async (statement) => {
    const rows = await real(statement);
    markRead();
    return mayAnswer.then(() => rows);
  });
  const early = findRow(db, organisations, { id: organisationId });
  await isRead;
  await organisations(db).update({ isSuspended: true }, { where: { id: organisationId } });
  const late = findRow(db, organisations, { id: organisationId });
  letAnswer();
  expect((await Promise.all([early, late])).map((row) => row.isSuspended)).toEqual([false, true]);
  select.mockRestore();
});

test('a row that names no stored organisation is refused', async () => {
  await expect(appendRows(db, activity, [{ organisationId: 999, action: 'orphan', details: {} }])).rejects.toThrow(
    /foreign key/i,
  );
});
