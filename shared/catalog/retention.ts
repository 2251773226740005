/** Days that each kind is kept after a source last reported it, until the operator says otherwise. Null is for ever. */
const ofCollected = {
  credential: null,
  page: null,
  message: null,
  victim: null,
  breach: null,
  threat: 180,
  article: 365,
  cve: null,
  kev: null,
  epss: 90,
};

/** Organisations' own history may be evidence, so none of it goes until the operator names a period. */
const ofHistory = { incident: null, finding: null, report: null, broadcast: null, activity: null, usage: null };

export const defaultRetention = { ...ofCollected, ...ofHistory };

export type CollectedKind = keyof typeof ofCollected;
export type HistoryKind = keyof typeof ofHistory;
export type RetainedKind = CollectedKind | HistoryKind;
export type Retention = Record<RetainedKind, number | null>;
export const collectedKinds = Object.keys(ofCollected) as CollectedKind[];
export const historyKinds = Object.keys(ofHistory) as HistoryKind[];
export const retainedKinds: RetainedKind[] = [...collectedKinds, ...historyKinds];
