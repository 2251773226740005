import { attackSurfaceFindingKinds, attackSurfaceReasons } from './attack-surface.ts';
import { brandFindingKinds, brandReasons } from './brand.ts';
import { credentialReasons } from './credentials.ts';
import { supplyChainFindingKinds, supplyChainReasons } from './supply-chain.ts';

/**
 * The registry of watches: each folder of `api/src/core/watches`, with the kinds of finding and the reasons that it
 * brings. It is here because the contract and the inbox's filters are made from those.
 */
export const watchCatalog = {
  credentials: { kinds: ['leaked-credential'], reasons: credentialReasons },
  named: {
    kinds: ['ransomware-claim', 'known-breach'],
    reasons: ['domain-named', 'name-equal', 'name-inside', 'unverified-breach'],
  },
  products: {
    kinds: ['vulnerability'],
    reasons: ['product-confirmed', 'product-possible', 'exploited', 'used-by-ransomware'],
  },
  'attack-surface': { kinds: attackSurfaceFindingKinds, reasons: attackSurfaceReasons },
  brand: { kinds: brandFindingKinds, reasons: brandReasons },
  suppliers: { kinds: supplyChainFindingKinds, reasons: supplyChainReasons },
} as const;
