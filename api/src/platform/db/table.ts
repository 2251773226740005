import { DataTypes, type Model, type ModelAttributes, type ModelStatic, Op, type Optional } from 'sequelize';
import type { Database } from './database.ts';

type NullableKeys<Fields> = { [Key in keyof Fields]: null extends Fields[Key] ? Key : never }[keyof Fields];

/** Fields that may be null, the id, the creation time and those named in `Defaulted` need no value at creation. */
export type Row<Fields extends object, Defaulted extends keyof Fields = never> = Fields &
  Model<Fields, Optional<Fields, NullableKeys<Fields> | Defaulted | Extract<keyof Fields, 'id' | 'createdAt'>>>;

export type Table<Instance extends Model> = (database: Database) => ModelStatic<Instance>;

/** Column kinds for models. The real types, lengths and indexes are in the migrations. */
export const column = {
  id: () => ({ type: DataTypes.BIGINT, primaryKey: true, autoIncrement: true }),
  createdAt: () => ({ type: DataTypes.DATE(3), defaultValue: DataTypes.NOW }),
  counter: () => ({ type: DataTypes.BIGINT, defaultValue: 0 }),
  flag: () => ({ type: DataTypes.BOOLEAN, defaultValue: false }),
  number: () => DataTypes.BIGINT,
  text: () => DataTypes.TEXT,
  time: () => DataTypes.DATE(3),
  json: () => DataTypes.JSON,
  bytes: () => DataTypes.BLOB,
} as const;

/** Declares a model that any open database can give: `users(db).findAll(…)`. */
export function table<Instance extends Model>(
  name: string,
  attributes: ModelAttributes,
  prepare?: (model: ModelStatic<Instance>) => void,
): Table<Instance> {
  return ({ sequelize }) => {
    const defined = sequelize.models[name];
    if (defined) return defined as ModelStatic<Instance>;
    const model = sequelize.define(name, attributes) as ModelStatic<Instance>;
    prepare?.(model);
    return model;
  };
}

/** As an `organisationId`, says that a query is meant to cross organisations. */
export const ANY_ORGANISATION = { [Op.gt]: 0 };

export function requireOrganisation(name: string, where: unknown): void {
  // Some hooks run after Sequelize has turned attributes into column names.
  const { organisationId, organisation_id = organisationId } = Object(where);
  if (organisation_id == null) throw new Error(`a query on ${name} must name an organisation`);
}

/** A table whose rows belong to organisations. A query that names none fails. */
export function organisationTable<Instance extends Model>(
  name: string,
  attributes: ModelAttributes,
  prepare?: (model: ModelStatic<Instance>) => void,
): Table<Instance> {
  return table<Instance>(name, { ...attributes, organisationId: column.number() }, (model) => {
    for (const hook of ['beforeFind', 'beforeCount', 'beforeBulkUpdate', 'beforeBulkDestroy'] as const) {
      model.addHook(hook, ({ where }: { where?: unknown }) => requireOrganisation(name, where));
    }
    prepare?.(model);
  });
}

/** An organisation's table whose rows are never changed or removed, except with the organisation itself. */
export function appendOnlyTable<Instance extends Model>(name: string, attributes: ModelAttributes): Table<Instance> {
  return organisationTable<Instance>(name, attributes, (model) => {
    for (const hook of ['beforeUpdate', 'beforeDestroy', 'beforeBulkUpdate', 'beforeBulkDestroy'] as const) {
      model.addHook(hook, () => Promise.reject(new Error(`${name} is append-only`)));
    }
  });
}
