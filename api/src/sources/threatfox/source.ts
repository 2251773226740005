import { z } from 'zod';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import type { FeedDefinition } from '#core/ingest/feed-definition.ts';
import { field, optional } from '#core/ingest/json-feed.ts';
import { guessIndicator, readIndicator } from '#core/threats/indicator.ts';
import type { ThreatType } from '#shared/catalog/threats.ts';
import { abuseCh, jsonRows } from '../threat-lists/abuse-ch.ts';
import { csvRows } from '../threat-lists/csv.ts';
import { jsonOrCsv } from '../threat-lists/json.ts';
import { cell, rowParser, type ThreatRecord, threatRecord } from '../threat-lists/rows.ts';
import type { ThreatSource } from '../threat-lists/threat-source.ts';

const TYPES = new Map<string, ThreatType>([
  ['url', 'url'],
  ['domain', 'domain'],
  ['ip:port', 'ip'],
  ['md5_hash', 'hash'],
  ['sha1_hash', 'hash'],
  ['sha256_hash', 'hash'],
]);

/** The CSV export, the JSON export and the API each name some fields their own way. */
const entry = z.object({
  id: optional(field.line),
  ioc_id: optional(field.line),
  ioc: optional(z.string()),
  ioc_value: optional(z.string()),
  ioc_type: field.line,
  threat_type: cell.name,
  malware: cell.name,
  fk_malware: cell.name,
  malware_printable: cell.name,
  first_seen: cell.firstSeen,
  first_seen_utc: cell.firstSeen,
  last_seen: cell.time,
  last_seen_utc: cell.time,
  confidence_level: cell.confidence,
  is_compromised: optional(field.flag),
  reference: cell.link,
  tags: cell.names,
  reporter: cell.name,
});

function toRecord(row: z.infer<typeof entry>): ThreatRecord | undefined {
  const [type, text] = [TYPES.get(row.ioc_type.toLowerCase()), row.ioc_value ?? row.ioc ?? ''];
  const indicator = type ? readIndicator(type, text) : guessIndicator(text);
  const family = row.malware_printable ?? row.malware ?? row.fk_malware;
  return (
    indicator &&
    threatRecord(row.ioc_id ?? row.id, row.first_seen_utc ?? row.first_seen, {
      feed: 'malware',
      ...indicator,
      status: 'listed',
      lastSeen: row.last_seen_utc ?? row.last_seen,
      use: row.threat_type,
      families: family && !/^unknown([ _]|$)/i.test(family) ? [family] : [],
      tags: [...new Set([...(row.tags ?? []), ...(row.is_compromised ? ['compromised'] : [])])],
      confidence: row.confidence_level,
      reference: row.reference,
      reporter: row.reporter,
    })
  );
}

const parse = rowParser(entry, toRecord);

const fetchExportOrApi: FeedDefinition['fetch'] = async function* (tools) {
  if (!/\/api\/v1\/?$/.test(tools.url)) return yield* abuseCh.fetch(tools);
  const headers = { 'auth-key': tools.key ?? '', 'content-type': 'application/json' };
  const file = await tools.download(tools.url, headers, { body: JSON.stringify({ query: 'get_iocs', days: 3 }) });
  if (file) yield { path: file.path, cursor: {} };
};

export const source: ThreatSource = {
  id: 'threatfox',
  title: 'ThreatFox',
  module: import.meta.url,
  yields: 'threat',
  fillsOnly: 'malware',
  read: eachTextFile(
    jsonOrCsv(
      (text) => parse(jsonRows(text, 'data')),
      (text) => parse(csvRows(text, 'ioc_value')),
    ),
  ),
  feed: {
    ...abuseCh,
    url: 'https://threatfox-api.abuse.ch/v2/files/exports/{key}/recent.csv',
    homepage: 'https://threatfox.abuse.ch',
    fetch: fetchExportOrApi,
  },
};
