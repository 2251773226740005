import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';

interface InboxFields {
  id: number;
  organisationId: number;
  /** Notices are numbered, so that each channel can keep its own place among them. */
  lastNotice: number;
  /** Since when findings have been waiting for their import to end. */
  heldSince: Date | null;
  lastRevision: number | null;
}
export type Inbox = Row<InboxFields>;

const inboxes = organisationTable<Inbox>('inboxes', {
  id: column.id(),
  lastNotice: column.number(),
  heldSince: column.time(),
  lastRevision: column.number(),
});

/** Whatever changes an organisation's findings, or tells of them, takes its turn here. It joins a transaction around it. */
export function withInbox<Result>(
  db: Database,
  organisationId: number,
  work: (inbox: Inbox) => Promise<Result>,
): Promise<Result> {
  const where = { organisationId };
  return db.transaction(async () => {
    // Adding to a counter takes the row's lock, whether or not the row was there.
    await db.addToCounters('inboxes', ['organisation_id'], 'last_notice', [[organisationId, 0]]);
    return work(await inboxes(db).findOne({ where, rejectOnEmpty: true }));
  });
}
