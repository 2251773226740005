/** Most severe first. */
export const severities = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof severities)[number];

export const findingKinds = ['leaked-credential', 'ransomware-claim', 'known-breach'] as const;
export type FindingKind = (typeof findingKinds)[number];

export const findingStatuses = ['new', 'investigating', 'resolved', 'false-positive', 'accepted-risk'] as const;
export type FindingStatus = (typeof findingStatuses)[number];

export const openStatuses: FindingStatus[] = ['new', 'investigating'];

export const reasonCodes = [
  'staff-address',
  'own-site',
  'customer-address',
  'plaintext',
  'hashed',
  'domain-named',
  'name-equal',
  'name-inside',
  'unverified-breach',
] as const;
