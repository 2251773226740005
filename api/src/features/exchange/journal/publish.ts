import { randomUUID } from 'node:crypto';
import type { Database } from '#platform/db/database.ts';
import { type SqlValue, sql } from '#platform/db/sql.ts';
import { type WithheldReason, withheldReasons } from '#shared/catalog/exchange.ts';
import { type Entry, type Journal, type PublishedStanding, selectEntries } from './journal.ts';

const ATTRIBUTES_PER_EVENT = 1000;
const COLUMNS = ['subject', 'standing', 'line_key', 'lapses_at', 'content'];
const PUBLISHED_COLUMNS = ['uuid', 'created_at', 'position', 'event_number', 'event_time'];

/** What is now true of one subject. */
export interface Statement<Content = unknown> {
  subject: string;
  standing: PublishedStanding | WithheldReason | 'gone';
  lineKey?: string;
  lapsesAt?: number;
  content: Content;
  /** What its withdrawal may still say of the published version. Without this, all of it. */
  redact?(published: Content): Content;
}

export interface Step {
  statements: Statement[];
  progress: object;
}

type Version = Omit<Entry, 'id' | 'position' | 'eventTime'>;

export const eventCountOf = ({ published }: Journal): number => Math.ceil(published / ATTRIBUTES_PER_EVENT);

const isPublished = ({ standing }: Statement): boolean => ![...withheldReasons, 'gone'].includes(standing);

const isSame = (entry: Entry, { standing, content }: Statement): boolean =>
  entry.standing === standing && JSON.stringify(entry.content) === JSON.stringify(content);

/** A source that confirms its list puts every lapse off. That is no write until the earlier time has come. */
function needsNewLapse({ lapsesAt: stored }: Entry, { lapsesAt }: Statement, now: number): boolean {
  if (stored === (lapsesAt ?? null)) return false;
  return stored === null || stored <= now || (lapsesAt !== undefined && lapsesAt < stored);
}

/** MISP takes a change only with a later second, so an event that changes twice in one borrows the next. */
async function nextEventTimes(db: Database, journal: Journal, versions: Version[]): Promise<Map<number, number>> {
  const times = new Map<number, number>();
  for (const number of new Set(versions.map(({ eventNumber }) => eventNumber))) {
    const last = await db.selectNumber(
      sql`SELECT MAX(event_time) FROM exchange_entries WHERE journal_id = ${journal.id} AND event_number = ${number}`,
    );
    times.set(number, Math.max(Math.floor(Date.now() / 1000), last + 1));
  }
  return times;
}

async function write(db: Database, journal: Journal, statements: Statement[]): Promise<void> {
  const now = Date.now();
  const subjects = statements.map(({ subject }) => subject);
  const known = new Map((await selectEntries(db, journal, sql`subject IN (${subjects})`)).map((e) => [e.subject, e]));
  // Each write starts on a new millisecond, since that is all that tells two STIX versions apart.
  const startsAt = Math.max(now, Math.floor(journal.lastPosition / 1000) + 1);
  let { published } = journal;
  const replacedIds: number[] = [];
  const kept: Partial<Entry>[] = [];
  const versions: Version[] = [];

  for (const statement of statements) {
    const { subject, standing, content, lineKey = '', lapsesAt = null, redact = (all) => all } = statement;
    const entry = known.get(subject);
    if (entry && isSame(entry, statement)) {
      if (!needsNewLapse(entry, statement, now)) continue;
      kept.push({ ...entry, lapsesAt });
    } else if (isPublished(statement)) {
      const identity = entry?.uuid
        ? entry
        : { uuid: randomUUID(), createdAt: startsAt, eventNumber: Math.floor(published++ / ATTRIBUTES_PER_EVENT) };
      versions.push({ ...identity, subject, standing: standing as PublishedStanding, lineKey, lapsesAt, content });
    } else {
      const withdrawal = { subject: null, standing: 'withdrawn', lineKey: '', lapsesAt: null } as const;
      if (entry?.uuid) versions.push({ ...entry, ...withdrawal, content: redact(entry.content) });
      if (standing !== 'gone') kept.push({ subject, standing, lineKey, lapsesAt, content });
    }
    if (entry) replacedIds.push(entry.id);
  }

  const eventTimes = await nextEventTimes(db, journal, versions);
  const stamped = versions.map((version, index) => ({
    ...version,
    position: startsAt * 1000 + index,
    eventTime: eventTimes.get(version.eventNumber),
  }));
  const rows = [...kept, ...stamped].map((entry): SqlValue[] => {
    const { subject, standing, lineKey, lapsesAt, content, uuid, createdAt, position, eventNumber, eventTime } = entry;
    const values = [subject, standing, lineKey, lapsesAt, JSON.stringify(content)];
    return [journal.id, ...values, uuid, createdAt, position, eventNumber, eventTime].map((value) => value ?? null);
  });
  await db.execute(sql`DELETE FROM exchange_entries WHERE id IN (${replacedIds})`);
  await db.insertNew('exchange_entries', ['journal_id', ...COLUMNS, ...PUBLISHED_COLUMNS], rows);
  await db.execute(sql`
    UPDATE exchange_journals SET published = ${published}, last_position = ${stamped.at(-1)?.position ?? journal.lastPosition}
    WHERE id = ${journal.id}`);
}

/** Commits a step with its progress, unless another publisher has written since `journal` was read. */
export function publish(db: Database, journal: Journal, { statements, progress }: Step): Promise<void> {
  return db.transaction(async () => {
    const isOurTurn = await db.execute(sql`
      UPDATE exchange_journals SET turn = turn + 1, progress = ${JSON.stringify(progress)}
      WHERE id = ${journal.id} AND turn = ${journal.turn}`);
    if (isOurTurn && statements.length > 0) await write(db, journal, statements);
  });
}
