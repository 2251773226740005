import type { RecordFilter } from './record-filter.ts';

/** A record's place in the order of results. */
export interface RecordKey {
  id: number;
  time: number;
}

export interface PageWanted {
  filter: RecordFilter;
  datasetIds: number[];
  /** Milliseconds since 1970, both included. */
  period: { from: number; to: number } | undefined;
  order: 'ASC' | 'DESC';
  after: RecordKey;
  limit: number;
}

/** The total and the times of arrival are those of all the matches, on whichever page. */
export interface FoundPage {
  keys: RecordKey[];
  total: number;
  earliest: number;
  latest: number;
}
