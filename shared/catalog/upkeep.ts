export const upkeepActivity = ['keyRotated', 'personErased', 'personErasedHere', 'erasureLifted'] as const;

/** Where a person's address can be, as an erasure counts them. */
export const erasurePlaces = [
  'credentials',
  'devices',
  'records',
  'findings',
  'lists',
  'incidents',
  'mail',
  'searches',
  'activity',
  'other',
] as const;

export type ErasurePlace = (typeof erasurePlaces)[number];
export type ErasureCounts = Record<ErasurePlace, number>;
