import type { FeedSource, Source } from '#core/ingest/source.ts';
import type { ThreatFeed } from '#shared/catalog/threats.ts';
import type { ThreatSource } from './threat-lists/threat-source.ts';

/** In the order that the Sources page lists them. */
const modules: { source: Source | ThreatSource }[] = await Promise.all([
  import('./combo/source.ts'),
  import('./table/source.ts'),
  import('./stealer/source.ts'),
  import('./telegram/source.ts'),
  import('./documents/source.ts'),
  import('./ransomlook/source.ts'),
  import('./ransomwatch/source.ts'),
  import('./ransomware-live/source.ts'),
  import('./hibp-breaches/source.ts'),
  import('./hibp-accounts/source.ts'),
  import('./telegram-channels/source.ts'),
  import('./listed-pages/source.ts'),
  import('./kev/source.ts'),
  import('./nvd/source.ts'),
  import('./cvelist/source.ts'),
  import('./epss/source.ts'),
  import('./urlhaus/source.ts'),
  import('./threatfox/source.ts'),
  import('./malwarebazaar/source.ts'),
  import('./feodo/source.ts'),
  import('./openphish/source.ts'),
  import('./phishtank/source.ts'),
  import('./phishing-database/source.ts'),
  import('./misp/source.ts'),
  import('./stix/source.ts'),
  import('./rss/source.ts'),
  import('./gleif/source.ts'),
  import('./gleif-api/source.ts'),
  import('./companies/source.ts'),
]);

export const sources: Source[] = modules.map(({ source }) => source);

export const feedSources: FeedSource[] = sources.filter((source): source is FeedSource => source.feed !== undefined);

export const formatsYielding = (...kinds: Source['yields'][]): string[] =>
  sources.filter(({ yields }) => kinds.includes(yields)).map(({ id }) => id);

/** The formats whose indicators can land in this feed. */
export const formatsFilling = (feed: ThreatFeed): string[] =>
  modules
    .filter(({ source }) => source.yields === 'threat' && (!('fillsOnly' in source) || source.fillsOnly === feed))
    .map(({ source }) => source.id);
