import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { ModuleSlug } from '#shared/catalog/modules.ts';

interface ImportantItemFields {
  id: number;
  organisationId: number;
  module: ModuleSlug;
  itemId: number;
  datasetId: number;
}

/** Only a pointer: the item is read anew each time, under the scope that holds then. */
export const importantItems = organisationTable<Row<ImportantItemFields>>('important_items', {
  id: column.id(),
  module: column.text(),
  itemId: column.number(),
  datasetId: column.number(),
});
