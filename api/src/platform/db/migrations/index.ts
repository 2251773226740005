import type { Migration } from '../schema.ts';
import { accounts } from './app/001-accounts.ts';
import { services } from './app/002-services.ts';
import { findings } from './app/003-findings.ts';
import { search } from './app/004-search.ts';
import { productWatches } from './app/005-product-watches.ts';
import { inbox } from './app/006-inbox.ts';
import { breachAlert } from './app/007-breach-alert.ts';
import { patrols } from './app/008-patrols.ts';
import { checker } from './app/010-checker.ts';
import { attackSurface } from './app/011-attack-surface.ts';
import { brand } from './app/012-brand.ts';
import { supplyChain } from './app/013-supply-chain.ts';
import { apiKeys } from './app/014-api-keys.ts';
import { singleSignOn } from './app/015-single-sign-on.ts';
import { incidents } from './app/016-incidents.ts';
import { reports } from './app/017-reports.ts';
import { exchange } from './app/018-exchange.ts';
import { cluster } from './app/019-cluster.ts';
import { findingChanges } from './app/020-finding-changes.ts';
import { findingIndexes } from './app/021-finding-indexes.ts';
import { intelligence } from './corpus/001-intelligence.ts';
import { collected } from './corpus/002-collected.ts';
import { vulnerabilities } from './corpus/003-vulnerabilities.ts';
import { threats } from './corpus/004-threats.ts';
import { companies } from './corpus/005-companies.ts';
import { credentialLayout } from './corpus/006-credential-layout.ts';
import { searchIndex } from './corpus/007-search-index.ts';
import { erasure } from './corpus/008-erasure.ts';

// Append only: a released migration is never edited.
export const appMigrations: Migration[] = [
  accounts,
  services,
  findings,
  search,
  productWatches,
  inbox,
  breachAlert,
  patrols,
  checker,
  attackSurface,
  brand,
  supplyChain,
  apiKeys,
  singleSignOn,
  incidents,
  reports,
  exchange,
  cluster,
  findingChanges,
  findingIndexes,
];
export const corpusMigrations: Migration[] = [
  intelligence,
  collected,
  vulnerabilities,
  threats,
  companies,
  credentialLayout,
  searchIndex,
  erasure,
];
