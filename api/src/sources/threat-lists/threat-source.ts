import type { Source } from '#core/ingest/source.ts';
import type { ThreatFeed } from '#shared/catalog/threats.ts';

/** A list of one sort of indicator. Its failure is no reason to doubt the other feed's answers. */
export interface ThreatSource extends Source {
  yields: 'threat';
  fillsOnly: ThreatFeed;
}
