export const supplyChainFindingKinds = ['supplier-claim', 'supplier-breach'] as const;
export const supplyChainReasons = ['supplier-domain', 'supplier-name', 'supplier-confirmed'] as const;
export const supplyChainActivity = [
  'supplierAdded',
  'supplierUpdated',
  'supplierRemoved',
  'suppliersImported',
  'suppliersExported',
  'supplierMatchConfirmed',
  'supplierMatchDismissed',
] as const;

/** What a company's parent is to it. */
export const companyRelations = ['direct', 'ultimate', 'branch', 'manager', 'umbrella', 'master'] as const;
export type CompanyRelation = (typeof companyRelations)[number];

/** Worst first. `none` is "nothing found"; `unknown` is "nothing could be looked in yet". */
export const riskLevels = ['critical', 'high', 'medium', 'low', 'unknown', 'none'] as const;

/** `at-risk` is high or critical. */
export const riskFilters = ['at-risk', ...riskLevels, 'to-review'] as const;

/** Each has the message `supplyChain.factors.…`. */
export const riskFactors = [
  'claim',
  'breach',
  'to-review',
  'infected-staff',
  'staff-credentials',
  'old-credentials',
  'site-credentials',
  'phishing-hosted',
  'phishing-imitated',
  'mail-open',
  'mail-weak',
] as const;

/** How sure it is that a claim or a breach is the supplier's. `name` asks for review. */
export const matchStates = ['domain', 'confirmed', 'name', 'dismissed'] as const;
export type MatchState = (typeof matchStates)[number];

/** What a risk level is made from, besides mail hygiene. */
export const supplierSignals = ['claims', 'breaches', 'credentials', 'phishing'] as const;
export type SupplierSignal = (typeof supplierSignals)[number];
