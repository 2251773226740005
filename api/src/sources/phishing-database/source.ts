import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import { readIndicator } from '#core/threats/indicator.ts';
import { DAY } from '#platform/time.ts';
import { phishingList } from '../threat-lists/plain-list.ts';
import type { ThreatSource } from '../threat-lists/threat-source.ts';

const parse = phishingList((line) => readIndicator('domain', line) ?? readIndicator('ip', line), 'not_a_domain');

export const source: ThreatSource = {
  id: 'phishing-database',
  title: 'Phishing.Database',
  module: import.meta.url,
  yields: 'threat',
  fillsOnly: 'phishing',
  read: eachTextFile(parse),
  feed: {
    url: 'https://phish.co.za/latest/phishing-domains-ACTIVE.txt',
    interval: DAY,
    licence: 'MIT',
    homepage: 'https://github.com/Phishing-Database/Phishing.Database',
    fetch: fetchWholeFile,
  },
};
