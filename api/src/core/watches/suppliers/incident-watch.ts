import type { Database } from '#platform/db/database.ts';
import { companyWords } from '#shared/indicators/company.ts';
import { withInbox } from '../../findings/inbox.ts';
import { type Candidate, fingerprintOf } from '../../findings/raise.ts';
import type { Dataset } from '../../intel/datasets.ts';
import { groupKey } from '../../intel/index-keys.ts';
import type { StoredRecord } from '../../intel/record-reader.ts';
import { indexSuppliers, type Match, severityOf } from '../../supply-chain/match.ts';
import { type Supplier, supplierMatches, suppliers, suppliersOf } from '../../supply-chain/suppliers.ts';
import { readNewRecords } from '../new-records.ts';
import type { WatchKind } from '../watches.ts';

type Incident = StoredRecord<'victim' | 'breach'>;

interface Hit {
  supplier: Supplier;
  match: Match;
  fingerprint: string;
  candidate: Omit<Candidate, 'severity'>;
}

function describe({ kind, data }: Incident): Pick<Candidate, 'kind' | 'identity' | 'subject' | 'evidence'> {
  const { domains = [], description } = data;
  if (kind === 'breach') {
    const { name, title, dataClasses, accounts, breachDate } = data;
    const evidence = { domains, description, dataClasses, accounts, breachDate };
    return { kind: 'supplier-breach', identity: [name], subject: title, evidence };
  }
  const { victim, group } = data;
  const identity = [groupKey(group), companyWords(victim).join('')];
  return { kind: 'supplier-claim', identity, subject: victim, evidence: { victim, group, domains, description } };
}

function hitOf(record: Incident, dataset: Dataset, supplier: Supplier, match: Match): Hit {
  const described = describe(record);
  const isUnverified = record.kind === 'breach' && !record.data.isVerified;
  const candidate: Hit['candidate'] = {
    ...described,
    identity: [String(supplier.id), ...described.identity],
    evidence: { ...described.evidence, about: supplier.name, path: `/dashboard/supply-chain?supplier=${supplier.id}` },
    reasons: [
      { code: `supplier-${match.strength}`, value: match.value },
      ...(isUnverified ? [{ code: 'unverified-breach' as const }] : []),
    ],
    variant: '',
    claimId: null,
    happenedAt: new Date(record.happenedAt),
    seenAt: new Date(record.arrivedAt),
    dataset: { ...dataset.get(), isSample: dataset.isSample || supplier.isSample },
  };
  return { supplier, match, candidate, fingerprint: fingerprintOf(candidate) };
}

async function saveMatches(db: Database, organisationId: number, hits: Hit[]): Promise<void> {
  const where = { organisationId, id: hits.map(({ supplier }) => supplier.id) };
  // One may have been removed since it was read.
  const present = new Set((await suppliers(db).findAll({ where, attributes: ['id'] })).map(({ id }) => id));
  const rows = hits
    .filter(({ supplier }) => present.has(supplier.id))
    .map(({ supplier: { id, criticality }, match: { strength }, fingerprint }) => ({
      ...{ organisationId, fingerprint, strength, criticality },
      supplierId: id,
    }));
  await supplierMatches(db).bulkCreate(rows, { ignoreDuplicates: true });
  const fingerprint = rows.filter(({ strength }) => strength === 'domain').map((row) => row.fingerprint);
  await supplierMatches(db).update({ strength: 'domain' }, { where: { organisationId, fingerprint } });
}

export const identitiesOf = (all: Supplier[]): number[][] => all.map(({ id, version }) => [id, version]);

/** Ransomware claims and known breaches that name a supplier. */
export const incidentWatch: WatchKind = {
  name: 'supplier-incidents',
  dependsOn: async ({ organisationId }, { db }) =>
    identitiesOf(
      await suppliers(db).findAll({ where: { organisationId }, attributes: ['id', 'version'], order: ['id'] }),
    ),
  async read({ db, corpus }, { organisationId }, after) {
    const all = await suppliersOf(db, organisationId);
    if (all.length === 0) return { candidates: [], position: after };
    const { records, position } = await readNewRecords(corpus, ['victim', 'breach'], after);
    const matchesOf = indexSuppliers(all);
    const hits = records.flatMap(([record, dataset]) => {
      const name = record.kind === 'breach' ? record.data.title : record.data.isMasked ? undefined : record.data.victim;
      return matchesOf({ name, domains: record.data.domains ?? [] }).map((pair) => hitOf(record, dataset, ...pair));
    });
    const known = await supplierMatches(db).findAll({
      where: { organisationId, fingerprint: hits.map((hit) => hit.fingerprint) },
    });
    const criticalities = new Map(known.map((match) => [match.fingerprint, match.criticality]));
    return {
      candidates: hits.map(({ candidate, supplier, match, fingerprint }) => {
        const criticality = criticalities.get(fingerprint) ?? supplier.criticality;
        return { ...candidate, severity: severityOf(candidate.kind, criticality, match.strength === 'domain') };
      }),
      position,
      save:
        hits.length > 0 ? () => withInbox(db, organisationId, () => saveMatches(db, organisationId, hits)) : undefined,
    };
  },
};
