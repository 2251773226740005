// For what every request does. Sequelize takes ten times as long to write a statement as the engine takes to run it.
import type { Attributes, CreationAttributes, Model, ModelStatic } from 'sequelize';
import type { Database } from './database.ts';
import { readInGroup } from './group-read.ts';
import { allOf, raw, type Sql, type SqlValue, sql } from './sql.ts';
import { ANY_ORGANISATION, requireOrganisation, type Table } from './table.ts';

interface Column {
  attribute: string;
  field: string;
  type: string;
  defaultValue: unknown;
}

const columnsByModel = new WeakMap<object, Column[]>();

function columnsOf(model: ModelStatic<Model>): Column[] {
  const known = columnsByModel.get(model);
  if (known) return known;
  const columns = Object.entries(model.getAttributes()).map(
    ([attribute, { field = attribute, type, defaultValue }]) => ({
      attribute,
      field,
      type: typeof type === 'string' ? type : type.key,
      defaultValue,
    }),
  );
  columnsByModel.set(model, columns);
  return columns;
}

function fromStored({ dialect }: Database, type: string, value: unknown): unknown {
  if (value === null) return null;
  if (type === 'BOOLEAN') return Boolean(value);
  if (type === 'DATE') return new Date(value as string | Date);
  return type === 'JSON' ? dialect.readJson(value) : value;
}

function toStored({ dialect }: Database, type: string, value: unknown): SqlValue {
  if (value === null || value === undefined) return null;
  if (type === 'BOOLEAN') return Number(value);
  if (type === 'DATE') return dialect.writeTime(value as Date);
  return type === 'JSON' ? JSON.stringify(value) : (value as SqlValue);
}

/** Each attribute equals its value, or one of a list. */
export type Equalities<Instance extends Model> = {
  [Name in keyof Attributes<Instance>]?: string | number | (string | number)[] | typeof ANY_ORGANISATION;
};

function fieldOf(columns: Column[], [name, value]: [string, unknown]): string {
  const column = columns.find(({ attribute }) => attribute === name);
  if (!column || value === undefined) throw new Error(`cannot look for ${name}`);
  return column.field;
}

/** Look-ups that differ only in their first single value are read as one group. */
function selectWhere(
  db: Database,
  model: ModelStatic<Model>,
  columns: Column[],
  where: object,
): Promise<Record<string, unknown>[]> {
  const conditions = Object.entries(where).filter(([, value]) => value !== ANY_ORGANISATION);
  const keyed = conditions.find(([, value]) => !Array.isArray(value));
  const keyColumn = keyed && fieldOf(columns, keyed);
  const others = conditions
    .filter((each) => each !== keyed)
    .map((each) => sql`${raw(fieldOf(columns, each))} IN (${each[1]})`);
  const statementFor = (keys: SqlValue[]): Sql => sql`
    SELECT ${raw(columns.map(({ field }) => `\`${field}\``).join())} FROM ${raw(model.name)}
    WHERE ${allOf(keyColumn ? [sql`${raw(keyColumn)} IN (${keys})`, ...others] : others)} ORDER BY ${raw(model.primaryKeyAttribute)}`;
  const name = `${model.name} ${keyColumn} ${JSON.stringify(others)} ${columns.map(({ field }) => field)}`;
  return readInGroup(db, { name, keyColumn, statementFor }, keyed?.[1]);
}

/** What `findAll({ where })` finds, in the order of the primary key, without the attributes in `exclude`. */
export async function findRows<Instance extends Model>(
  db: Database,
  table: Table<Instance>,
  where: Equalities<Instance>,
  exclude: string[] = [],
): Promise<Instance[]> {
  const model = table(db);
  if ('organisationId' in model.getAttributes()) requireOrganisation(model.name, where);
  const columns = columnsOf(model).filter(({ attribute }) => !exclude.includes(attribute));
  const rows = await selectWhere(db, model, columns, where);
  return rows.map((row) => {
    const values: Record<string, unknown> = {};
    for (const { attribute, field, type } of columns) values[attribute] = fromStored(db, type, row[field]);
    // Given to `build`, each value would be checked and copied three times.
    const instance = model.build(undefined, { raw: true, isNewRecord: false });
    return Object.assign(instance, { dataValues: values, _previousDataValues: { ...values } });
  });
}

export async function findRow<Instance extends Model>(
  db: Database,
  table: Table<Instance>,
  where: Equalities<Instance>,
): Promise<Instance | undefined> {
  return (await findRows(db, table, where))[0];
}

/** What `bulkCreate` stores. The engine gives the ids, and `createdAt` is now. */
export async function appendRows<Instance extends Model>(
  db: Database,
  table: Table<Instance>,
  rows: CreationAttributes<Instance>[],
): Promise<void> {
  const model = table(db);
  const columns = columnsOf(model).filter(({ attribute }) => attribute !== 'id');
  const now = new Date();
  const stored = rows.map((row) =>
    columns.map(({ attribute, type, defaultValue }) =>
      toStored(db, type, row[attribute] ?? (attribute === 'createdAt' ? now : defaultValue)),
    ),
  );
  await db.insert(
    model.name,
    columns.map(({ field }) => `\`${field}\``),
    stored,
  );
}
