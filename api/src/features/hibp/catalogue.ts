import { type Dataset, latestRevision, loadDatasets, withDatasets } from '#core/intel/datasets.ts';
import { selectRecords } from '#core/intel/record-reader.ts';
import { OUTSIDE, shownTo } from '#core/intel/restricted.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { type BreachModel, breachOfDataset, breachOfRecord } from './breach-model.ts';

/** Its credentials each belong to a breach of HIBP's, so it is no breach itself. */
const HIBP_ACCOUNTS = 'hibp-accounts';
const HIBP_CATALOGUE = 'hibp-breaches';

export interface Entry {
  breach: BreachModel;
  /** Listed for a caller with no key. */
  isPublic: boolean;
  /** Nobody could guess it, so to confirm it tells a caller nothing new. */
  hasKeyedName: boolean;
}

/** Every breach that may be passed on. The account routes take their names from here, so each of those resolves. */
export interface Catalogue {
  /** One for each name, in order of name. */
  entries: Entry[];
  /** The sources of credentials. */
  datasets: Dataset[];
  byRecord: Map<number | null, Entry>;
  byDataset: Map<number, Entry>;
}

const holdsCredentials = ({ kind, lastCredentialId }: Dataset): boolean =>
  kind !== 'records' || lastCredentialId !== null;

interface NamedBreaches {
  byName: Map<string, Entry>;
  byRecord: Map<number | null, Entry>;
}

async function readNamedBreaches(corpus: Database, allowed: Dataset[]): Promise<NamedBreaches> {
  // Where several datasets have a breach, the first speaks for all: a real one, and the catalogue's own.
  const rank = ({ isSample, format }: Dataset): number => Number(isSample) * 2 + Number(format !== HIBP_CATALOGUE);
  const records = withDatasets(await selectRecords<'breach'>(corpus, sql`kind = 'breach'`), allowed).sort(
    ([a, aFrom], [b, bFrom]) => rank(aFrom) - rank(bFrom) || b.revisedAt - a.revisedAt || a.id - b.id,
  );
  const byName = new Map<string, Entry>();
  const byRecord = new Map<number | null, Entry>();
  for (const [record, dataset] of records) {
    const name = record.data.name.toLowerCase();
    const entry = byName.get(name) ?? {
      breach: breachOfRecord(record, dataset),
      // A breach that is known only from looking accounts up says that someone here was in it.
      isPublic: dataset.format === HIBP_CATALOGUE,
      hasKeyedName: false,
    };
    byName.set(name, entry);
    byRecord.set(record.id, entry);
  }
  return { byName, byRecord };
}

const lastRead = new WeakMap<Database, { version: string; breaches: NamedBreaches }>();

/** Every request needs them, so they are read again only after the corpus has been written to. */
async function namedBreaches(corpus: Database, allowed: Dataset[]): Promise<NamedBreaches> {
  const version = [await latestRevision(corpus), ...allowed.map(({ id }) => id)].join();
  const known = lastRead.get(corpus);
  if (known?.version === version) return known.breaches;
  const breaches = await readNamedBreaches(corpus, allowed);
  lastRead.set(corpus, { version, breaches });
  return breaches;
}

export async function loadCatalogue({ corpus, vault }: Context): Promise<Catalogue> {
  const allowed = shownTo(OUTSIDE, await loadDatasets(corpus, {}));
  const datasets = allowed.filter(holdsCredentials);
  const byDataset = new Map<number, Entry>();
  for (const dataset of datasets.filter(({ format }) => format !== HIBP_ACCOUNTS)) {
    const isPublic = dataset.kind === 'breach' && dataset.isPublic;
    byDataset.set(dataset.id, { breach: breachOfDataset(vault, dataset), isPublic, hasKeyedName: true });
  }

  const { byName, byRecord } = await namedBreaches(corpus, allowed);
  const entries = [...byName.values(), ...byDataset.values()].sort((a, b) => byLowerCase(a.breach.Name, b.breach.Name));
  return { entries, datasets, byRecord, byDataset };
}

function byLowerCase(a: string, b: string): number {
  return a.toLowerCase() < b.toLowerCase() ? -1 : 1;
}
