import type { Context } from '#platform/context.ts';
import { dayOf } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import { appendRows, findRow } from '#platform/db/direct.ts';
import { groupCommit } from '#platform/db/group-commit.ts';
import { sql } from '#platform/db/sql.ts';
import type { PaidAction } from '#shared/catalog/paid-actions.ts';
import type { Member } from '../access/member.ts';
import { refuse } from '../refusal.ts';
import { ledger, quotas, receipts } from './quota.ts';

export interface Purchase {
  action: PaidAction;
  /** What is asked for. A key pays for this one request, and for no other that reuses it. */
  request: unknown;
  idempotencyKey?: string;
}

interface Charge {
  organisationId: number;
  userId: number;
  action: PaidAction;
  day: string;
  fingerprint: string | undefined;
}

async function isPaid(db: Database, { organisationId, fingerprint }: Charge): Promise<boolean> {
  return fingerprint !== undefined && (await findRow(db, receipts, { organisationId, fingerprint })) !== undefined;
}

class NotDebited extends Error {}

/** All of one organisation's charges, or none of them. */
const debitAll = groupCommit<Charge>(async (db, charges) => {
  const [{ organisationId }] = charges;
  // The conditional update comes first: it takes the one lock, so requests can neither overspend nor deadlock.
  const debited = await db.execute(sql`
    UPDATE quotas SET used = used + ${charges.length}
    WHERE organisation_id = ${organisationId} AND (total IS NULL OR used + ${charges.length} <= total)`);
  if (debited === 0) throw new NotDebited();
  const now = db.dialect.writeTime(new Date());
  const kept = charges.flatMap(({ fingerprint }) => (fingerprint ? [[organisationId, fingerprint, now]] : []));
  const added = await db.insertNew('quota_receipts', ['organisation_id', 'fingerprint', 'created_at'], kept);
  if (added < kept.length) throw new NotDebited();
  await appendRows(
    db,
    ledger,
    charges.map((charge) => ({ ...charge, spender: 'team' as const, amount: 1 })),
  );
});

/** Resolves to false when the same request was paid for already. */
async function debit(db: Database, charge: Charge): Promise<boolean> {
  // A page that is turned to again is common, and needs no write.
  if (await isPaid(db, charge)) return false;
  try {
    await debitAll(db, charge);
    return true;
  } catch (error) {
    if (!(error instanceof NotDebited)) throw error;
    if (await isPaid(db, charge)) return false;
    throw refuse(403, 'quota_depleted');
  }
}

function refund(db: Database, { organisationId, userId, action, day, fingerprint }: Charge): Promise<void> {
  return db.transaction(async () => {
    await db.execute(sql`UPDATE quotas SET used = used - 1 WHERE organisation_id = ${organisationId} AND used > 0`);
    if (fingerprint) await receipts(db).destroy({ where: { organisationId, fingerprint } });
    await ledger(db).create({ organisationId, userId, spender: 'team', day, action, amount: -1 });
  });
}

/** Checks the plan, debits one request, runs the work, and gives the request back if the work fails. */
export async function runPaidAction<Result>(
  { db, vault }: Context,
  { organisationId, organisation, user }: Member,
  { action, request, idempotencyKey }: Purchase,
  work: (waiveCharge: () => void) => Promise<Result>,
): Promise<Result> {
  const quota = await findRow(db, quotas, { organisationId });
  if (!quota || (quota.expiresAt && quota.expiresAt < new Date())) throw refuse(403, 'license_expired');

  // A later page is paid for once, whoever turns to it. Unmasking always costs. The rest is free only as a retry.
  const key = action === 'page' ? 'page' : action !== 'unmask' && idempotencyKey;
  const fingerprint = key ? vault.lastingDigest('receipt', JSON.stringify([action, key, request])) : undefined;
  const charge = {
    organisationId,
    userId: user.id,
    action,
    day: dayOf(new Date(), organisation.timeZone),
    fingerprint,
  };
  const wasDebited = await debit(db, charge);
  let isFree = false;
  try {
    return await work(() => {
      isFree = true;
    });
  } catch (error) {
    isFree = true;
    throw error;
  } finally {
    if (wasDebited && isFree) await refund(db, charge);
  }
}
