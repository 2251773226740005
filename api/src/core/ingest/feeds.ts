import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import { MINUTE } from '#platform/time.ts';
import type { FeedDescription } from '#shared/contract/sources.ts';
import type { FeedSource } from './source.ts';

interface FeedFields {
  id: number;
  sourceId: string;
  enabled: boolean;
  /** Encrypted too, because some publishers put the key in the address. */
  sealedUrl: Uint8Array | null;
  sealedKey: Uint8Array | null;
  nextRunAt: Date | null;
}
type FeedRow = Row<FeedFields, 'enabled'>;

/** The operator's choices for each feed. One with no row is off. */
export const feeds = table<FeedRow>('feeds', {
  id: column.id(),
  sourceId: column.text(),
  enabled: column.flag(),
  sealedUrl: column.bytes(),
  sealedKey: column.bytes(),
  nextRunAt: column.time(),
});

export interface FeedSettings {
  enabled: boolean;
  url: string;
  key: string | undefined;
  isSetByEnvironment: boolean;
  nextRunAt: Date | null;
}

/** The environment wins over the console, and the console over the publisher's address. */
export async function loadFeedSettings({ db, vault, settings }: Context, source: FeedSource): Promise<FeedSettings> {
  const row = await feeds(db).findOne({ where: { sourceId: source.id } });
  const fromEnvironment = settings.sources[source.id];
  return {
    enabled: row?.enabled ?? false,
    url: fromEnvironment?.url ?? (row?.sealedUrl ? vault.open(row.sealedUrl) : source.feed.url),
    key: fromEnvironment?.key ?? (row?.sealedKey ? vault.open(row.sealedKey) : undefined),
    isSetByEnvironment: fromEnvironment !== undefined,
    nextRunAt: row?.enabled ? row.nextRunAt : null,
  };
}

export async function saveFeed(db: Database, sourceId: string, fields: Partial<FeedFields>): Promise<void> {
  await db.insertNew('feeds', ['source_id', 'enabled'], [[sourceId, 0]]);
  await feeds(db).update(fields, { where: { sourceId } });
}

/** A feed that is switched on is due at once. */
export function switchFeed(db: Database, sourceId: string, enabled: boolean): Promise<void> {
  return saveFeed(db, sourceId, { enabled, nextRunAt: new Date() });
}

export function describeFeed({ id, title, feed }: FeedSource): FeedDescription {
  return { id, title, licence: feed.licence, homepage: feed.homepage, intervalMinutes: feed.interval / MINUTE };
}
