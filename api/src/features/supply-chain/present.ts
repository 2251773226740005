import type { z } from 'zod';
import { sightings } from '#core/findings/findings.ts';
import { freeSightings } from '#core/findings/restricted.ts';
import { coverageOf } from '#core/intel/coverage.ts';
import type { Dataset } from '#core/intel/datasets.ts';
import type { Audience } from '#core/intel/restricted.ts';
import { OUTSIDE } from '#core/intel/restricted.ts';
import { loadLookupSettings } from '#core/lookups/services.ts';
import { loadGrounds } from '#core/supply-chain/grounds.ts';
import { factorsOf } from '#core/supply-chain/risk.ts';
import { type Supplier, suppliersOf } from '#core/supply-chain/suppliers.ts';
import { type Dated, timelineOf } from '#core/supply-chain/timeline.ts';
import type { Context } from '#platform/context.ts';
import { severities } from '#shared/catalog/findings.ts';
import { riskLevels, type SupplierSignal } from '#shared/catalog/supply-chain.ts';
import type { Coverage, SourceCredit } from '#shared/contract/fields.ts';
import type { addSupplier, getSupplier, Reach, SupplierFilter, TimelineEntry } from '#shared/contract/suppliers.ts';
import { formatsFilling, formatsYielding } from '#sources/registry.ts';

export type Assessed = z.input<typeof addSupplier.output> & Dated;

const formats: Record<SupplierSignal, string[]> = {
  claims: formatsYielding('victim'),
  breaches: formatsYielding('breach'),
  credentials: formatsYielding('credential'),
  phishing: formatsFilling('phishing'),
};

async function reachOf(context: Context, datasets: Dataset[]): Promise<Reach> {
  const of = (signal: SupplierSignal): Coverage =>
    coverageOf(
      datasets.filter(({ format }) => formats[signal].includes(format)),
      false,
    );
  return {
    signals: {
      claims: of('claims'),
      breaches: of('breaches'),
      credentials: of('credentials'),
      phishing: of('phishing'),
    },
    isMailChecked: (await loadLookupSettings(context, 'dns')).enabled,
  };
}

function assess(supplier: Supplier, timeline: TimelineEntry[], { signals }: Reach): Assessed {
  const factors = factorsOf(timeline);
  const isPending = supplier.counts === null;
  // Credentials are counted by domain, so they say nothing of a supplier that has none.
  const usable =
    supplier.domains.length > 0 ? Object.values(signals) : [signals.claims, signals.breaches, signals.phishing];
  const outcomes = usable.map(({ outcome }) => outcome);
  const isClear = !isPending && outcomes.includes('nothing_found') && !outcomes.includes('source_failing');
  return {
    ...supplier.get(),
    isPending,
    factors,
    risk: factors[0]?.level ?? (isClear ? 'none' : 'unknown'),
    toReview: factors.find(({ code }) => code === 'to-review')?.count ?? 0,
  };
}

export async function assessOne(
  context: Context,
  supplier: Supplier,
  audience: Audience,
): Promise<z.input<typeof getSupplier.output>> {
  const { organisationId, id } = supplier;
  const grounds = await loadGrounds(context, audience, organisationId, id);
  const seen = await sightings(context.db).findAll({
    where: {
      ...(audience.isPassedOn && (await freeSightings(context))),
      organisationId,
      findingId: (grounds.incidents.get(id) ?? []).map(({ finding }) => finding.id),
    },
    order: ['id'],
  });
  const sourcesOf = (findingId: number): SourceCredit[] =>
    seen.filter((sighting) => sighting.findingId === findingId).map(({ source }) => source);
  const [timeline, reach] = [timelineOf(supplier, grounds, sourcesOf), await reachOf(context, grounds.datasets)];
  return { ...assess(supplier, timeline, reach), timeline, reach };
}

/** The register is bounded, and a level changes with the day, so all of it is assessed and sorted here. */
export async function assessAll(
  context: Context,
  organisationId: number,
  audience: Audience,
): Promise<{ all: Assessed[]; reach: Reach }> {
  const grounds = await loadGrounds(context, audience, organisationId);
  const reach = await reachOf(context, grounds.datasets);
  const all = (await suppliersOf(context.db, organisationId)).map((supplier) =>
    assess(supplier, timelineOf(supplier, grounds), reach),
  );
  return { all: all.sort((a, b) => compareKeys(sortKeysOf(a), sortKeysOf(b))), reach };
}

/** As they are without the sources whose terms forbid passing their data on. */
export async function forExport(context: Context, organisationId: number, shown: Assessed[]): Promise<Assessed[]> {
  const grounds = await loadGrounds(context, OUTSIDE, organisationId);
  return shown.map((supplier) => {
    const factors = factorsOf(timelineOf(supplier, grounds));
    // With its reasons left out it is not "nothing found".
    return { ...supplier, factors, risk: factors[0]?.level ?? (supplier.risk === 'none' ? 'none' : 'unknown') };
  });
}

export const sortKeysOf = ({ risk, criticality, id }: Assessed): number[] => [
  riskLevels.indexOf(risk),
  severities.indexOf(criticality),
  id,
];

export const compareKeys = (a: number[], b: number[]): number =>
  a.map((key, index) => key - (b[index] ?? 0)).find(Boolean) ?? 0;

export function hasRisk({ risk, toReview }: Assessed, wanted: NonNullable<SupplierFilter['risk']>): boolean {
  if (wanted === 'at-risk') return risk === 'critical' || risk === 'high';
  return wanted === 'to-review' ? toReview > 0 : risk === wanted;
}

export function isWanted(supplier: Assessed, { query = '', risk, criticality }: SupplierFilter): boolean {
  const text = [supplier.name, ...supplier.aliases, ...supplier.domains].join('\n').toLowerCase();
  return (
    text.includes(query.toLowerCase()) &&
    (!criticality || supplier.criticality === criticality) &&
    (!risk || hasRisk(supplier, risk))
  );
}
