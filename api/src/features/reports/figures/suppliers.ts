import { OUTSIDE } from '#core/intel/restricted.ts';
import { loadGrounds } from '#core/supply-chain/grounds.ts';
import { factorsOf } from '#core/supply-chain/risk.ts';
import { type Supplier, suppliersOf } from '#core/supply-chain/suppliers.ts';
import { timelineOf } from '#core/supply-chain/timeline.ts';
import type { Context } from '#platform/context.ts';
import { severities } from '#shared/catalog/findings.ts';
import type { RiskFactor } from '#shared/contract/suppliers.ts';
import type { Span } from '../periods.ts';

export interface SupplierChange extends Pick<Supplier, 'name' | 'criticality' | 'isSample'> {
  isAdded: boolean;
  /** The worst sign at each end of the period, if there was any. */
  before?: RiskFactor;
  after?: RiskFactor;
}

const rankOf = (factor?: RiskFactor): number => (factor ? severities.indexOf(factor.level) : severities.length);

export const hasWorsened = ({ isAdded, before, after }: SupplierChange): boolean =>
  !isAdded && rankOf(after) < rankOf(before);
export const isAtRisk = ({ after }: SupplierChange): boolean => rankOf(after) <= severities.indexOf('high');

/** Worst first, and without the sources whose terms forbid passing their data on. */
export async function supplierChanges(context: Context, organisationId: number, span: Span): Promise<SupplierChange[]> {
  const grounds = await loadGrounds(context, OUTSIDE, organisationId);
  return (await suppliersOf(context.db, organisationId))
    .filter(({ createdAt }) => createdAt <= span.end)
    .map((supplier) => {
      const { name, criticality, isSample, createdAt } = supplier;
      const timeline = timelineOf(supplier, grounds);
      const worstAt = (time: number): RiskFactor | undefined =>
        factorsOf(
          timeline.filter(({ date }) => date.getTime() <= time),
          time,
        )[0];
      const [before, after] = [worstAt(Number(span.start) - 1), worstAt(Math.min(Number(span.end), Date.now()))];
      return { name, criticality, isSample, isAdded: createdAt >= span.start, before, after };
    })
    .sort(
      (a, b) =>
        rankOf(a.after) - rankOf(b.after) || severities.indexOf(a.criticality) - severities.indexOf(b.criticality),
    );
}
