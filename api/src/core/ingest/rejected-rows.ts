import { causeIn } from '#platform/causes.ts';
import type { Database } from '#platform/db/database.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import { translator } from '#platform/i18n.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { RejectedRow } from '#shared/contract/sources.ts';

const KEPT_FOR_A_RUN = 10_000;

/** Those of each dataset's latest run. */
export const rejectedRows = table<
  Row<Omit<RejectedRow, 'field'> & { id: number; datasetId: number; field: string | null }>
>('rejected_rows', {
  id: column.id(),
  datasetId: column.number(),
  file: column.text(),
  position: column.number(),
  reason: column.text(),
  field: column.text(),
});

export function describeRejection(
  { reason, field }: { reason: string; field?: string | null },
  locale: Locale,
): string {
  return translator(locale)(`sources.rejections.${reason}`, { field: causeIn(locale, field ?? '') });
}

export async function saveRejectedRows(corpus: Database, datasetId: number, rows: RejectedRow[]): Promise<void> {
  if (rows.length === 0) return;
  const room = KEPT_FOR_A_RUN - (await rejectedRows(corpus).count({ where: { datasetId } }));
  const shortened = (text: string): string => text.slice(0, 500).toWellFormed();
  await corpus.insertNew(
    'rejected_rows',
    ['dataset_id', 'file', 'position', 'reason', 'field'],
    rows
      .slice(0, Math.max(room, 0))
      .map(({ file, position, reason, field }) => [
        datasetId,
        shortened(file),
        position,
        reason,
        field ? shortened(field) : null,
      ]),
  );
}
