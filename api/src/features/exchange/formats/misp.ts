import { hash } from 'node:crypto';
import { v5 as nameUuid } from 'uuid';
import { hostOf, type ThreatIndicator } from '#core/threats/indicator.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { hashNameOf, portOf, type SharedIndicator } from '../collections/indicator.ts';
import { type Entry, type Journal, publishedEntries, selectEntries } from '../journal/journal.ts';
import { eventCountOf } from '../journal/publish.ts';
import { timestampOf } from './stix-common.ts';

const NETWORK = 'Network activity';
const PAYLOAD = 'Payload delivery';
const TITLES = { threats: 'Ronda threat feeds', lookalikes: 'Ronda lookalikes', findings: 'Ronda findings' };

const eventUuid = (journal: Journal, number: number): string => nameUuid(`event ${number}`, journal.uuid);
const tagOf = (name: string): object => ({ name, colour: '#6b7280' });

function typedValue(indicator: ThreatIndicator): { type: string; category: string; value: string } {
  const { type, value } = indicator;
  if (type === 'hash') return { type: hashNameOf(value), category: PAYLOAD, value };
  if (type === 'email') return { type: 'email-src', category: PAYLOAD, value };
  if (type !== 'ip') return { type, category: type === 'filename' ? PAYLOAD : NETWORK, value };
  const port = portOf(indicator);
  return port
    ? { type: 'ip-dst|port', category: NETWORK, value: `${hostOf(indicator)}|${port}` }
    : { type: 'ip-dst', category: NETWORK, value };
}

function attributeOf({ uuid, standing, content, eventTime }: Entry<SharedIndicator>): object {
  const { description, sources, families, tags, firstSeen, isSample } = content;
  const credits = sources.map(({ name, url }) => (url ? `${name} (${url})` : name));
  const names = [...(isSample ? ['sample'] : []), ...families.map((name) => `misp-galaxy:malpedia="${name}"`), ...tags];
  return {
    uuid,
    ...typedValue(content),
    to_ids: standing !== 'inactive' && standing !== 'withdrawn',
    deleted: standing === 'withdrawn',
    disable_correlation: false,
    timestamp: String(eventTime),
    first_seen: timestampOf(firstSeen),
    comment: [description, credits.length > 0 && `Source: ${credits.join(', ')}`].filter(Boolean).join('. '),
    Tag: [...new Set(names)].map(tagOf),
  };
}

function headOf(journal: Journal, number: number, seconds: number): object {
  return {
    info: `${TITLES[journal.name]}, part ${number + 1}`,
    date: timestampOf(seconds * 1000).slice(0, 10),
    timestamp: String(seconds),
    analysis: '1',
    threat_level_id: '4',
    Orgc: { name: 'Ronda', uuid: 'c2f1a7d4-9b36-4e80-8d5a-3f47e6b0129c' },
    Tag: [],
  };
}

export async function manifestOf(db: Database, journals: Journal[]): Promise<object> {
  const manifest: Record<string, object> = {};
  for (const journal of journals) {
    const events = await db.select<{ number: number; seconds: number }>(sql`
      SELECT event_number AS number, MAX(event_time) AS seconds FROM exchange_entries
      WHERE journal_id = ${journal.id} AND event_number IS NOT NULL GROUP BY event_number ORDER BY event_number`);
    for (const { number, seconds } of events) manifest[eventUuid(journal, number)] = headOf(journal, number, seconds);
  }
  return manifest;
}

export async function eventOf(db: Database, journals: Journal[], uuid: string): Promise<object | undefined> {
  for (const journal of journals) {
    const uuids = Array.from({ length: eventCountOf(journal) }, (_, number) => eventUuid(journal, number));
    const number = uuids.indexOf(uuid);
    const entries = await selectEntries<SharedIndicator>(db, journal, sql`event_number = ${number}`);
    if (entries.length === 0) continue;
    const seconds = Math.max(...entries.map(({ eventTime }) => eventTime));
    const Attribute = entries.sort((a, b) => a.position - b.position).map(attributeOf);
    const published = { published: true, publish_timestamp: String(seconds) };
    return { Event: { uuid, ...headOf(journal, number, seconds), ...published, Attribute, Object: [] } };
  }
  return undefined;
}

/** MISP's cache for correlating: the MD5 of each value, or of each half of one, with its event. */
export async function* hashesOf(db: Database, journals: Journal[]): AsyncGenerator<string> {
  for (const journal of journals) {
    const uuids: string[] = [];
    for await (const entries of publishedEntries<SharedIndicator>(db, journal)) {
      const lines = entries.flatMap(({ standing, content, eventNumber }) => {
        const { type, value } = typedValue(content);
        const parts = type.includes('|') ? value.split('|') : [value];
        uuids[eventNumber] ??= eventUuid(journal, eventNumber);
        return standing === 'withdrawn' ? [] : parts.map((part) => `${hash('md5', part)},${uuids[eventNumber]}\n`);
      });
      yield lines.join('');
    }
  }
}
