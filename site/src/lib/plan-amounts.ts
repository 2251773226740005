import { usePage } from './island.tsx';

interface PlanAmounts {
  amount(value: number | null | undefined): string;
  occupancy(used: number, limit: number | null): string;
}

/** A plan's figures in words. A missing one is unlimited. */
export function usePlanAmounts(): PlanAmounts {
  const { t, number } = usePage();
  return {
    amount: (value) => (typeof value === 'number' ? number(value) : t('subscription.unlimited')),
    occupancy: (used, limit) =>
      limit === null ? t('subscription.usedUnlimited', { used }) : t('subscription.usedOf', { used, limit }),
  };
}
