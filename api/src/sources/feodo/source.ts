import { z } from 'zod';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import { field, optional } from '#core/ingest/json-feed.ts';
import { readIndicator } from '#core/threats/indicator.ts';
import { readJsonArray } from '#platform/files/json-array.ts';
import { HOUR } from '#platform/time.ts';
import { abuseCh } from '../threat-lists/abuse-ch.ts';
import { csvRows } from '../threat-lists/csv.ts';
import { jsonOrCsv } from '../threat-lists/json.ts';
import { cell, numbered, rowParser, threatRecord } from '../threat-lists/rows.ts';
import type { ThreatSource } from '../threat-lists/threat-source.ts';

/** Each field as the CSV names it, then as the JSON does. */
const entry = z.object({
  dst_ip: optional(field.line),
  ip_address: optional(field.line),
  dst_port: field.count.optional(),
  port: field.count.optional(),
  c2_status: cell.status,
  status: cell.status,
  first_seen_utc: cell.firstSeen,
  first_seen: cell.firstSeen,
  last_online: cell.time,
  malware: cell.names,
});

const parse = rowParser(entry, (row) => {
  const [address = '', port] = [row.dst_ip ?? row.ip_address, row.dst_port ?? row.port];
  const indicator = readIndicator('ip', port ? `[${address}]:${port}` : address);
  return (
    indicator &&
    threatRecord(undefined, row.first_seen_utc ?? row.first_seen, {
      feed: 'malware',
      ...indicator,
      status: row.c2_status ?? row.status ?? 'listed',
      lastSeen: row.last_online,
      use: 'botnet_cc',
      families: row.malware,
    })
  );
});

export const source: ThreatSource = {
  id: 'feodo',
  title: 'Feodo Tracker',
  module: import.meta.url,
  yields: 'threat',
  fillsOnly: 'malware',
  read: eachTextFile(
    jsonOrCsv(
      (text) => parse(numbered(readJsonArray(text))),
      (text) => parse(csvRows(text, 'dst_ip')),
    ),
  ),
  feed: {
    ...abuseCh,
    key: undefined,
    url: 'https://feodotracker.abuse.ch/downloads/ipblocklist.json',
    interval: 6 * HOUR,
    homepage: 'https://feodotracker.abuse.ch',
    fetch: fetchWholeFile,
  },
};
