import { z } from 'zod';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import { field, optional } from '#core/ingest/json-feed.ts';
import { readJsonArray } from '#platform/files/json-array.ts';
import { HOUR } from '#platform/time.ts';
import { withKey } from '../threat-lists/addresses.ts';
import { csvRows } from '../threat-lists/csv.ts';
import { jsonOrCsv } from '../threat-lists/json.ts';
import { cell, indicatorCell, numbered, rowParser, threatRecord } from '../threat-lists/rows.ts';
import type { ThreatSource } from '../threat-lists/threat-source.ts';

const entry = z.object({
  phish_id: optional(field.line),
  url: indicatorCell('url'),
  phish_detail_url: cell.link,
  submission_time: cell.firstSeen,
  online: optional(field.flag),
  target: cell.name,
});

const parse = rowParser(
  entry,
  (row) =>
    row.url &&
    threatRecord(row.phish_id, row.submission_time, {
      feed: 'phishing',
      ...row.url,
      status: row.online === false ? 'offline' : 'online',
      brand: row.target?.toLowerCase() === 'other' ? undefined : row.target?.replaceAll('&amp;', '&'),
      reference: row.phish_detail_url,
    }),
);

export const source: ThreatSource = {
  id: 'phishtank',
  title: 'PhishTank',
  module: import.meta.url,
  yields: 'threat',
  fillsOnly: 'phishing',
  read: eachTextFile(
    jsonOrCsv(
      (text) => parse(numbered(readJsonArray(text))),
      (text) => parse(csvRows(text, 'url')),
    ),
  ),
  feed: {
    url: 'https://data.phishtank.com/data/online-valid.csv.gz',
    urlWithKey: 'https://data.phishtank.com/data/{key}/online-valid.csv.gz',
    key: 'optional',
    // Without a key, only a few downloads a day are allowed.
    interval: 8 * HOUR,
    shortestInterval: HOUR,
    hasConditions: true,
    licence: 'PhishTank terms of use',
    homepage: 'https://phishtank.org',
    fetch: (tools) =>
      fetchWholeFile({
        ...tools,
        download: (url, headers) =>
          tools.download(withKey(url, tools.key), { ...headers, 'user-agent': 'phishtank/ronda' }),
      }),
  },
};
