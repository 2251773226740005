import { z } from 'zod';
import { optional } from '#core/ingest/json-feed.ts';
import { parseCpe } from '#core/vulnerabilities/cpe.ts';
import { labelOf } from '#core/vulnerabilities/product-names.ts';
import { tidy } from '#platform/files/tidy.ts';
import type { Affected } from '#shared/contract/cve.ts';
import { listField, readable } from '../cve-fields.ts';

const PLATFORMS_NAMED = 10;

const bound = optional(z.union([z.string(), z.number().transform(String)]).transform((text) => tidy(text, 100)));
const cpeMatch = z.object({
  vulnerable: z.boolean().catch(true),
  criteria: z.string().transform((text) => parseCpe(tidy(text, 500))),
  versionStartIncluding: bound,
  versionStartExcluding: bound,
  versionEndIncluding: bound,
  versionEndExcluding: bound,
});
const node = z.object({ negate: z.boolean().catch(false), cpeMatch: readable(cpeMatch) });

/** One entry for each product. What is only named as the platform of another has no ranges. */
const configuration = z.object({ nodes: listField(node) }).transform(({ nodes }): Affected[] => {
  const matches = nodes
    .flatMap((each) => (each.negate ? [] : each.cpeMatch))
    .flatMap(({ criteria, ...match }) => (criteria ? { ...criteria, ...match } : []));
  const platforms = [...new Set(matches.filter(({ vulnerable }) => !vulnerable).map(labelOf))];
  return [...Map.groupBy(matches, ({ vendor, product }) => `${vendor}:${product}`).values()].map((same) => {
    const ranges = same
      .filter(({ vulnerable }) => vulnerable)
      .map((match) => ({
        version: match.version,
        update: match.update,
        startIncluding: match.versionStartIncluding,
        startExcluding: match.versionStartExcluding,
        endIncluding: match.versionEndIncluding,
        endExcluding: match.versionEndExcluding,
        edition: match.edition,
      }));
    const runsOn = ranges.length > 0 && platforms.length > 0 ? platforms.slice(0, PLATFORMS_NAMED) : undefined;
    return { vendor: same[0]?.vendor ?? '', product: same[0]?.product ?? '', isAnalysed: true, ranges, runsOn };
  });
});

export const configurations = listField(configuration).transform((each) => each.flat());
