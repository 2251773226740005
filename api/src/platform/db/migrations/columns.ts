import { type ModelAttributeColumnOptions as Column, type DataType, DataTypes } from 'sequelize';

// Released migrations are built from these, so add to them and change none.

export const { BIGINT, BLOB, BOOLEAN, INTEGER, JSON: JSON_VALUE, SMALLINT, STRING, TEXT } = DataTypes;
export const TIME = DataTypes.DATE(3);

export const id = (): Column => ({ type: BIGINT, primaryKey: true, autoIncrement: true });
export const keyPart = (type: DataType): Column => ({ type, primaryKey: true, allowNull: false });
export const required = (type: DataType): Column => ({ type, allowNull: false });
export const optional = (type: DataType): Column => ({ type, allowNull: true });

export const ownedBy = (table: string): Column => ({
  type: BIGINT,
  allowNull: false,
  references: { model: table, key: 'id' },
  onDelete: 'CASCADE',
});
