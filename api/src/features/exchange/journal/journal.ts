import { randomUUID } from 'node:crypto';
import type { Database } from '#platform/db/database.ts';
import { ALWAYS, type Sql, sql } from '#platform/db/sql.ts';
import type { BlocklistName, CollectionName, WithheldReason } from '#shared/catalog/exchange.ts';

// A journal is what has been said to other programs of one collection: the latest version of each object, in the
// order of publication. The corpus and the inbox cannot serve as that, because they keep no trace of what they delete.

export const ROWS_PER_STEP = 1000;

export interface Journal {
  id: number;
  /** Null for the threat feeds, which are the same for all. */
  organisationId: number | null;
  name: CollectionName;
  uuid: string;
  /** Rises with each write, so that of two publishers only one commits. */
  turn: number;
  lastPosition: number;
  /** How many ids it has given out. */
  published: number;
  /** It has caught up with its source at least once. */
  isReady: number;
  /** In JSON, how far its source has been read. */
  progress: string;
}

/** A blocklist's name means that it belongs on that list; `active` is on none. `identity` is the organisation. */
export type PublishedStanding = BlocklistName | 'active' | 'inactive' | 'identity';
export type Standing = PublishedStanding | WithheldReason | 'withdrawn';

export interface Entry<Content = unknown> {
  id: number;
  /** What it is about. Null once it is withdrawn, which in STIX is final: what comes back gets a new id. */
  subject: string | null;
  standing: Standing;
  lineKey: string;
  /** When it has to be looked at again, though no source has changed. */
  lapsesAt: number | null;
  content: Content;
  // The rest is null for what is withheld.
  uuid: string;
  createdAt: number;
  /** When this version was published, in microseconds. No two are equal, and they rise in the order of commits. */
  position: number;
  /** Its MISP event, and in seconds when that last changed for its sake. */
  eventNumber: number;
  eventTime: number;
}

export async function selectJournals(db: Database, condition: Sql = ALWAYS): Promise<Journal[]> {
  return db.select<Journal>(sql`
    SELECT id, organisation_id AS organisationId, name, uuid, turn, last_position AS lastPosition, published,
      is_ready AS isReady, progress
    FROM exchange_journals WHERE ${condition} ORDER BY id`);
}

/** It is begun at its first use, so an installation that shares nothing stores nothing. */
export async function openJournal(db: Database, name: CollectionName, organisationId: number): Promise<Journal> {
  const owner = name === 'threats' ? null : organisationId;
  const label = `${name}:${owner ?? 'all'}`;
  const [journal] = await selectJournals(db, sql`label = ${label}`);
  if (journal) return journal;
  await db.insertNew(
    'exchange_journals',
    ['organisation_id', 'name', 'label', 'uuid', 'turn', 'last_position', 'published', 'is_ready', 'progress'],
    [[owner, name, label, randomUUID(), 0, 0, 0, 0, '{}']],
  );
  const [begun] = await selectJournals(db, sql`label = ${label}`);
  if (!begun) throw new Error(`the journal ${label} could not be begun`);
  return begun;
}

/** `rest` is a condition, with any order and limit after it. */
export async function selectEntries<Content>(db: Database, journal: Journal, rest: Sql): Promise<Entry<Content>[]> {
  const rows = await db.select<Entry<string>>(sql`
    SELECT id, subject, standing, line_key AS lineKey, lapses_at AS lapsesAt, content, uuid, created_at AS createdAt,
      position, event_number AS eventNumber, event_time AS eventTime
    FROM exchange_entries WHERE journal_id = ${journal.id} AND ${rest}`);
  return rows.map((row) => ({ ...row, content: JSON.parse(row.content) }));
}

/** The next step of a walk over all that is not withdrawn. */
export const entriesAfter = <Content>(db: Database, journal: Journal, subject: string): Promise<Entry<Content>[]> =>
  selectEntries(db, journal, sql`subject > ${subject} ORDER BY subject LIMIT ${ROWS_PER_STEP}`);

/** All that is published, in order and in parts. An entry that changes meanwhile comes again in its new version. */
export async function* publishedEntries<Content>(db: Database, journal: Journal): AsyncGenerator<Entry<Content>[]> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rest: Sql = sql`position > ${after} ORDER BY position LIMIT ${ROWS_PER_STEP}`;
    const entries: Entry<Content>[] = await selectEntries(db, journal, rest);
    after = entries.at(-1)?.position;
    if (entries.length > 0) yield entries;
  }
}

export async function countStandings(db: Database, journal: Journal): Promise<Map<Standing, number>> {
  const rows = await db.select<{ standing: Standing; total: number }>(
    sql`SELECT standing, COUNT(*) AS total FROM exchange_entries WHERE journal_id = ${journal.id} GROUP BY standing`,
  );
  return new Map(rows.map(({ standing, total }) => [standing, total]));
}

/** In short steps, so that no other writer waits long. */
export async function forgetWithdrawn(db: Database, journal: Journal, before: Date): Promise<void> {
  const isOld = sql`standing = 'withdrawn' AND position < ${before.getTime() * 1000} LIMIT ${ROWS_PER_STEP}`;
  for (let removed = 1; removed > 0; ) {
    const ids = (await selectEntries(db, journal, isOld)).map(({ id }) => id);
    removed = await db.execute(sql`DELETE FROM exchange_entries WHERE id IN (${ids})`);
  }
}
