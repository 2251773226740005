import type { Period } from '#shared/contract/reports.ts';

export const presetNames = ['thisMonth', 'lastMonth', 'lastQuarter', 'thisYear', 'lastYear'] as const;

/** The usual periods, as they fall today in the organisation's time zone. */
export function presetsIn(timeZone: string | undefined): Record<(typeof presetNames)[number], Period> {
  const today = new Date().toLocaleDateString('sv', { timeZone });
  const [year, month] = [new Date(today).getUTCFullYear(), new Date(today).getUTCMonth()];
  const dayIn = (index: number, day: number): string => new Date(Date.UTC(year, index, day)).toISOString().slice(0, 10);
  const months = (first: number, count: number): Period => ({ from: dayIn(first, 1), to: dayIn(first + count, 0) });
  return {
    thisMonth: { from: dayIn(month, 1), to: today },
    lastMonth: months(month - 1, 1),
    lastQuarter: months(month - (month % 3) - 3, 3),
    thisYear: { from: dayIn(0, 1), to: today },
    lastYear: months(-12, 12),
  };
}
