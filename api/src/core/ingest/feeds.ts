import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { column, type Row, table } from '#platform/db/table.ts';
import { MINUTE } from '#platform/time.ts';
import type { FeedDescription } from '#shared/contract/sources.ts';
import { entriesOf } from './entry-list.ts';
import type { FeedDefinition } from './feed-definition.ts';
import type { FeedSource } from './source.ts';

interface FeedFields {
  id: number;
  sourceId: string;
  enabled: boolean;
  /** Encrypted too, because some publishers put the key in the address. */
  sealedUrl: Uint8Array | null;
  sealedKey: Uint8Array | null;
  sealedTargets: Uint8Array | null;
  nextRunAt: Date | null;
  /** The publisher allows no download before this. */
  earliestRunAt: Date | null;
  /** Runs that have failed in a row. */
  failures: number | null;
}
type FeedRow = Row<FeedFields, 'enabled'>;

/** The operator's choices for each feed and look-up service. One with no row is off. */
export const feeds = table<FeedRow>('feeds', {
  id: column.id(),
  sourceId: column.text(),
  enabled: column.flag(),
  sealedUrl: column.bytes(),
  sealedKey: column.bytes(),
  sealedTargets: column.bytes(),
  nextRunAt: column.time(),
  earliestRunAt: column.time(),
  failures: column.number(),
});

export interface FeedSettings {
  enabled: boolean;
  url: string;
  key: string | undefined;
  /** As the operator wrote it. */
  targetList: string;
  targets: string[];
  isSetByEnvironment: boolean;
  nextRunAt: Date | null;
  earliestRunAt: Date | null;
  failures: number;
}

/** The environment wins over the console, and the console over the publisher's address. */
export async function loadFeedSettings(
  { db, vault, settings }: Context,
  source: { id: string; feed: Pick<FeedDefinition, 'url' | 'urlWithKey'> },
): Promise<FeedSettings> {
  const row = await feeds(db).findOne({ where: { sourceId: source.id } });
  const fromEnvironment = settings.sources[source.id];
  const open = (sealed: Uint8Array | null | undefined): string | undefined => (sealed ? vault.open(sealed) : undefined);
  const key = fromEnvironment?.key ?? open(row?.sealedKey);
  const targetList = open(row?.sealedTargets) ?? '';
  return {
    enabled: row?.enabled ?? false,
    url: fromEnvironment?.url ?? open(row?.sealedUrl) ?? (key && source.feed.urlWithKey) ?? source.feed.url ?? '',
    key,
    targetList,
    targets: [...new Set(entriesOf(targetList).map(({ entry }) => entry))],
    isSetByEnvironment: fromEnvironment !== undefined,
    nextRunAt: row?.enabled ? row.nextRunAt : null,
    earliestRunAt: row?.earliestRunAt ?? null,
    failures: row?.failures ?? 0,
  };
}

export function missingSetting(
  feed: FeedDefinition,
  { url, key, targets }: FeedSettings,
): 'key' | 'targets' | undefined {
  // Where the key is a part of the address, a mirror's address may do without it.
  const isKeyless = feed.url?.includes('{key}') && !/\{key\}|%7Bkey%7D/i.test(url);
  if (feed.key === 'required' && !key && !isKeyless) return 'key';
  // One address set by the environment stands in for a list.
  return feed.targets && targets.length === 0 && (!url || feed.url) ? 'targets' : undefined;
}

/** Whether it can run with no word from the operator but "on". */
export function isReadyMade({ feed, isRestricted }: FeedSource): boolean {
  return feed.key !== 'required' && !feed.targets && !feed.hasConditions && !isRestricted;
}

export async function saveFeed(db: Database, sourceId: string, fields: Partial<FeedFields>): Promise<void> {
  await db.insertNew('feeds', ['source_id', 'enabled'], [[sourceId, 0]]);
  await feeds(db).update(fields, { where: { sourceId } });
}

/** Makes a feed due as soon as its publisher allows. */
export async function hastenFeed(db: Database, sourceId: string): Promise<Date> {
  const row = await feeds(db).findOne({ where: { sourceId } });
  const nextRunAt = new Date(Math.max(Date.now(), row?.earliestRunAt?.getTime() ?? 0));
  await saveFeed(db, sourceId, { nextRunAt });
  return nextRunAt;
}

export async function switchFeed(db: Database, sourceId: string, enabled: boolean): Promise<void> {
  await hastenFeed(db, sourceId);
  await saveFeed(db, sourceId, { enabled });
}

export function describeFeed({ id, title, feed }: FeedSource): FeedDescription {
  return { id, title, licence: feed.licence, homepage: feed.homepage ?? '', intervalMinutes: feed.interval / MINUTE };
}
