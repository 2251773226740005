import { appendOnlyTable, column, organisationTable, type Row } from '#platform/db/table.ts';
import type { PaidAction } from '#shared/catalog/paid-actions.ts';
import type { Spender } from '#shared/catalog/plans.ts';

interface QuotaFields {
  id: number;
  organisationId: number;
  planId: number;
  /** How many days before its expiry the last warning went out. */
  warnedDays: number | null;
  /** Null is unlimited, but still metered. */
  total: number | null;
  used: number;
  expiresAt: Date | null;
}

export type Quota = Row<QuotaFields, 'used'>;

/** One row for each organisation: its plan, and its pool of requests. */
export const quotas = organisationTable<Quota>('quotas', {
  id: column.id(),
  planId: column.number(),
  warnedDays: column.number(),
  total: column.number(),
  used: column.counter(),
  expiresAt: column.time(),
});

interface LedgerFields {
  id: number;
  organisationId: number;
  userId: number | null;
  spender: Spender;
  /** In the organisation's time zone. */
  day: string;
  action: PaidAction | 'run';
  /** 1 for a debit, -1 for its refund, and 0 for a scheduled run. */
  amount: number;
  createdAt: Date;
}

export const ledger = appendOnlyTable<Row<LedgerFields>>('quota_ledger', {
  id: column.id(),
  userId: column.number(),
  spender: column.text(),
  day: column.text(),
  action: column.text(),
  amount: column.number(),
  createdAt: column.createdAt(),
});

interface ReceiptFields {
  id: number;
  organisationId: number;
  fingerprint: string;
  createdAt: Date;
}

/** What was paid for lately, so that asking for it again is free. */
export const receipts = organisationTable<Row<ReceiptFields>>('quota_receipts', {
  id: column.id(),
  fingerprint: column.text(),
  createdAt: column.createdAt(),
});

export function requestsOf({ total, used }: Quota): { total: number | null; used: number; remaining: number | null } {
  return { total, used, remaining: total === null ? null : Math.max(0, total - used) };
}
