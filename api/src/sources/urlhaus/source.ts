import { z } from 'zod';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { field, optional } from '#core/ingest/json-feed.ts';
import { abuseCh, jsonRows } from '../threat-lists/abuse-ch.ts';
import { csvRows } from '../threat-lists/csv.ts';
import { jsonOrCsv } from '../threat-lists/json.ts';
import { cell, indicatorCell, rowParser, threatRecord } from '../threat-lists/rows.ts';
import type { ThreatSource } from '../threat-lists/threat-source.ts';

const entry = z.object({
  id: optional(field.line),
  url: indicatorCell('url'),
  dateadded: cell.firstSeen,
  date_added: cell.firstSeen,
  url_status: cell.status,
  last_online: cell.time,
  threat: cell.name,
  tags: cell.names,
  urlhaus_link: cell.link,
  urlhaus_reference: cell.link,
  reporter: cell.name,
});

const parse = rowParser(
  entry,
  (row) =>
    row.url &&
    threatRecord(row.id, row.dateadded ?? row.date_added, {
      feed: 'malware',
      ...row.url,
      status: row.url_status ?? 'listed',
      lastSeen: row.last_online,
      use: row.threat,
      tags: row.tags ?? [],
      reference: row.urlhaus_link ?? row.urlhaus_reference,
      reporter: row.reporter,
    }),
);

export const source: ThreatSource = {
  id: 'urlhaus',
  title: 'URLhaus',
  module: import.meta.url,
  yields: 'threat',
  fillsOnly: 'malware',
  read: eachTextFile(
    jsonOrCsv(
      (text) => parse(jsonRows(text, 'urls')),
      (text) => parse(csvRows(text, 'url')),
    ),
  ),
  feed: {
    ...abuseCh,
    url: 'https://urlhaus-api.abuse.ch/v2/files/exports/{key}/recent.csv',
    homepage: 'https://urlhaus.abuse.ch',
  },
};
