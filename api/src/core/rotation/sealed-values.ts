import type { Database } from '#platform/db/database.ts';
import { readInstallationValue, writeInstallationValue } from '#platform/db/installation.ts';
import { sql } from '#platform/db/sql.ts';
import type { TableShape } from '#platform/db/whole/engine.ts';
import { named, pagesOf, updateRow } from '#platform/db/whole/rows.ts';
import { openOld, type Rekeying } from './rekeying.ts';

/** One value can be 16 MB. */
const ROWS_PER_STEP = 16;
/** Those of the installation's values that are sealed, in base64. */
const SEALED_SETTINGS = ['mail server'];

async function resealColumn(rekeying: Rekeying, database: Database, table: TableShape, column: string): Promise<void> {
  const reading = { columns: [named(column)], where: sql`${named(column)} IS NOT NULL`, size: ROWS_PER_STEP };
  for await (const rows of pagesOf(database, table, reading)) {
    await database.transaction(async () => {
      for (const row of rows) {
        const content = openOld(rekeying, row[column] as Uint8Array, `${table.name}.${column}`);
        if (content) await updateRow(database, table, row, { [column]: rekeying.to.seal(content) });
      }
    });
  }
}

/** Ronda stores no bytes but sealed ones, so the schema says where they are. */
export async function resealValues(rekeying: Rekeying, tables: TableShape[]): Promise<void> {
  const { db, corpus, to } = rekeying;
  for (const table of tables.filter(({ name }) => name !== 'credentials')) {
    const sealed = table.columns.filter(({ kind }) => kind === 'bytes');
    if (sealed.length === 0) continue;
    const database = (await db.sequelize.getQueryInterface().tableExists(table.name)) ? db : corpus;
    for (const { name } of sealed) await resealColumn(rekeying, database, table, name);
  }
  for (const name of SEALED_SETTINGS) {
    const sealed = await readInstallationValue(db, name);
    const content = sealed && openOld(rekeying, Buffer.from(sealed, 'base64'), name);
    if (content) await writeInstallationValue(db, name, to.seal(content).toString('base64'));
  }
}
