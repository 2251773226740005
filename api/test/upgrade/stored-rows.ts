import { raw } from '#platform/db/sql.ts';

/** A text index's own tables, which the engine rearranges as it likes. Searching shows whether it is whole. */
const isInternal = (table, tables) => tables.includes(`${table.replace(/_(data|idx|docsize|config)$/, '')}_idx`);

const plain = (value) => (value instanceof Uint8Array ? Buffer.from(value).toString('hex') : value);

/** Every row of every table of both databases, by table. */
export async function storedRows({ db, corpus }) {
  const rows = {};
  for (const database of [db, corpus]) {
    const listed = await database.sequelize.getQueryInterface().showAllTables();
    const tables = listed.map((table) => table.tableName ?? table);
    for (const table of tables.filter((each) => !isInternal(each, tables) && !(each in rows))) {
      const found = await database.select(raw(`SELECT * FROM \`${table}\``));
      rows[table] = found.map((row) =>
        Object.fromEntries(Object.entries(row).map(([name, value]) => [name, plain(value)])),
      );
    }
  }
  return rows;
}

/** By table, the rows of `before` that `after` lacks, or has with other values. New columns and rows do not count. */
export function lostRows(before, after) {
  const lost = Object.entries(before).map(([table, rows]) => {
    const columns = Object.keys(rows[0] ?? {});
    const keyOf = (row) => JSON.stringify(columns.map((column) => row[column]));
    const kept = Map.groupBy(after[table] ?? [], keyOf);
    return [table, rows.filter((row) => !kept.get(keyOf(row))?.pop())];
  });
  return Object.fromEntries(lost.filter(([, rows]) => rows.length > 0));
}
