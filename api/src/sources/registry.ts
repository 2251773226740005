import type { FeedSource, Source } from '#core/ingest/source.ts';
import { source as combo } from './combo/source.ts';
import { source as hibpBreaches } from './hibp-breaches/source.ts';
import { source as kev } from './kev/source.ts';
import { source as ransomlook } from './ransomlook/source.ts';
import { source as ransomwatch } from './ransomwatch/source.ts';

export const sources: Source[] = [combo, ransomlook, ransomwatch, hibpBreaches, kev];

export const feedSources: FeedSource[] = sources.filter((source): source is FeedSource => source.feed !== undefined);
