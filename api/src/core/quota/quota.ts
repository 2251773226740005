import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { PaidAction } from '#shared/catalog/paid-actions.ts';

interface QuotaFields {
  id: number;
  organisationId: number;
  /** Null is unlimited, but still metered. */
  total: number | null;
  used: number;
  expiresAt: Date | null;
}

export const quotas = organisationTable<Row<QuotaFields, 'used'>>('quotas', {
  id: column.id(),
  total: column.number(),
  used: column.counter(),
  expiresAt: column.time(),
});

interface LedgerFields {
  id: number;
  organisationId: number;
  userId: number;
  action: PaidAction;
  /** 1 for a debit and -1 for its refund. Rows are never changed. */
  amount: number;
  createdAt: Date;
}

export const ledger = organisationTable<Row<LedgerFields>>('quota_ledger', {
  id: column.id(),
  userId: column.number(),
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
