import { DataTypes } from 'sequelize';
import { expect, test } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { parseTextQuery } from '#shared/catalog/text-query.ts';
import { startInstallation } from '#test/installation.ts';
import { createSandbox } from '#test/sandbox.ts';
import { readInstallationValue, writeInstallationValue } from './installation.ts';
import { migrate } from './migrate.ts';
import { appMigrations, corpusMigrations } from './migrations/index.ts';
import { sql } from './sql.ts';
import { TextIndex } from './text-index.ts';

test('the database under test is the one that the run asked for', async ({ task }) => {
  await using ronda = await startInstallation();
  expect(ronda.context.db.sequelize.getDialect()).toBe(task.file.projectName === 'mysql' ? 'mysql' : 'sqlite');
});

test('commands started together on an empty installation all migrate and run', async () => {
  await using sandbox = await createSandbox();
  const results = await Promise.all([1, 2, 3].map(() => sandbox.run(['patrol'])));
  expect(results.map(({ code, stderr }) => code && stderr)).toEqual([0, 0, 0]);
});

test('every migration can be repeated after a crash, and keeps what is stored', async () => {
  await using ronda = await startInstallation();
  const { db, corpus } = ronda.context;
  await writeInstallationValue(db, 'uji', 'ada');
  await db.execute(sql`DELETE FROM app_migrations`);
  await corpus.execute(sql`DELETE FROM corpus_migrations`);
  await migrate(db, 'app_migrations', appMigrations);
  await migrate(corpus, 'corpus_migrations', corpusMigrations);
  expect(await readInstallationValue(db, 'uji')).toBe('ada');
});

test('a later migration is applied once, and older code then refuses the database', async () => {
  await using ronda = await startInstallation();
  let runs = 0;
  const up = (schema) => schema.createTable(`later_${++runs}`, { id: DataTypes.INTEGER });
  for (const _ of [1, 2])
    await migrate(ronda.context.db, 'app_migrations', [...appMigrations, { name: '999-later', up }]);
  expect(runs).toBe(1);
  expect(await ronda.run(['patrol'])).toMatchObject({ code: 1, stderr: expect.stringContaining('newer Ronda') });
});

test('a transaction takes in models and statements alike, and rolls both back', async () => {
  await using ronda = await startInstallation();
  const { db } = ronda.context;
  const { organisationId } = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  const failing = db.transaction(async () => {
    await claims(db).destroy({ where: { organisationId } });
    await writeInstallationValue(db, 'uji', 'ada');
    throw new Error('batal');
  });
  await expect(failing).rejects.toThrow('batal');
  expect([await claims(db).count({ where: { organisationId } }), await readInstallationValue(db, 'uji')]).toEqual([
    1,
    undefined,
  ]);
});

test("a query on an organisation's table fails unless it names one", async () => {
  await using ronda = await startInstallation();
  const model = claims(ronda.context.db);
  const where = { kind: 'domain' };
  for (const query of [
    () => model.findAll(),
    () => model.findByPk(1),
    () => model.count({ where }),
    () => model.update({ status: 'verified' }, { where }),
    () => model.destroy({ where }),
  ]) {
    await expect(query()).rejects.toThrow('must name an organisation');
  }
});

test('identities that differ by case or accent stay apart, and any character is stored', async () => {
  await using ronda = await startInstallation();
  const names = ['contoh', 'Contoh', 'contóh', "😀'\\?$1"];
  for (const name of names) await writeInstallationValue(ronda.context.db, name, name);
  expect(await Promise.all(names.map((name) => readInstallationValue(ronda.context.db, name)))).toEqual(names);
});

test('text search gives the same answers on every engine, and a query is never syntax', async () => {
  await using ronda = await startInstallation();
  const { corpus } = ronda.context;
  const index = new TextIndex(corpus, 'record_text');
  const texts = [
    'dinas.go.id bocor',
    'PT KA Contoh',
    'surel staf@example.com',
    'The Café 密码',
    'id go OR not',
    'x'.repeat(200),
  ];
  await index.add(texts.map((text, position) => ({ id: position + 1, text })));
  const expected = {
    'go.id': [1],
    'go id': [1, 5],
    'pt ka': [2],
    '"KA PT"': [],
    'staf@example.com': [3],
    'the cafe': [4],
    密码: [4],
    OR: [5],
    'bocor* "': [1],
    'id -bocor': [5],
    'id -"go id" -tiada': [5],
    boco: [],
    ['x'.repeat(200)]: [6],
  };
  for (const [query, ids] of Object.entries(expected)) {
    expect((await corpus.select(index.matching(parseTextQuery(query)))).map((row) => row.rowid).sort(), query).toEqual(
      ids,
    );
  }
  expect(index.matching(parseTextQuery('"*" () -bank'))).toBeUndefined();
});
