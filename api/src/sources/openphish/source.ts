import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import { readIndicator } from '#core/threats/indicator.ts';
import { HOUR } from '#platform/time.ts';
import { phishingList } from '../threat-lists/plain-list.ts';
import type { ThreatSource } from '../threat-lists/threat-source.ts';

const parse = phishingList((line) => (/^\w+:\/\//.test(line) ? readIndicator('url', line) : undefined), 'not_a_url');

export const source: ThreatSource = {
  id: 'openphish',
  title: 'OpenPhish',
  module: import.meta.url,
  yields: 'threat',
  fillsOnly: 'phishing',
  isRestricted: true,
  read: eachTextFile(parse),
  feed: {
    url: 'https://raw.githubusercontent.com/openphish/public_feed/main/feed.txt',
    // Half the publisher's twelve hours, so that no edition is missed.
    interval: 6 * HOUR,
    licence: 'OpenPhish Community',
    homepage: 'https://openphish.com',
    fetch: fetchWholeFile,
  },
};
