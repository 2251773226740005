export type Losses = { datasetId: number; count: number }[];

/** How many rows each dataset loses. */
export function lossesOf(rows: { datasetId: number }[]): Losses {
  return [...Map.groupBy(rows, (row) => row.datasetId)].map(([datasetId, own]) => ({ datasetId, count: own.length }));
}
