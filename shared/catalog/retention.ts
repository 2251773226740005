/** Days that each kind is kept after a source last reported it, until the operator says otherwise. Null is for ever. */
export const defaultRetention = {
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

export type RetainedKind = keyof typeof defaultRetention;
export type Retention = Record<RetainedKind, number | null>;
export const retainedKinds = Object.keys(defaultRetention) as RetainedKind[];
