export const ROWS_PER_STEP = 500;

/** How many rows each dataset loses. */
export function lossesOf(rows: { datasetId: number }[]): { datasetId: number; count: number }[] {
  return [...Map.groupBy(rows, (row) => row.datasetId)].map(([datasetId, own]) => ({ datasetId, count: own.length }));
}
