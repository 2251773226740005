/** Most severe first. */
export const severities = ['critical', 'high', 'medium', 'low'] as const;
export type Severity = (typeof severities)[number];

export const findingKinds = ['leaked-credential', 'ransomware-claim', 'known-breach', 'vulnerability'] as const;
export type FindingKind = (typeof findingKinds)[number];

/** Whether NVD's analysis names the product, or only the words of a report do. */
export const confidences = ['confirmed', 'possible'] as const;
export type Confidence = (typeof confidences)[number];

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
  'product-confirmed',
  'product-possible',
  'exploited',
  'used-by-ransomware',
] as const;
