import { z } from 'zod';
import { field, jsonListParser, optional } from '#core/ingest/json-feed.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { parseTimestamp } from '#platform/time.ts';
import { statedProducts } from '../cve-affected.ts';
import { cveField, cvssData, descriptions, readable, references, toCvss, weaknessesAmong } from '../cve-fields.ts';
import { configurations } from './configurations.ts';

const VERSIONS = { cvssMetricV40: '4.0', cvssMetricV31: '3.1', cvssMetricV30: '3.0', cvssMetricV2: '2.0' };

const metric = z.object({ source: optional(field.line), type: optional(field.line), cvssData });
const record = z.object({
  id: cveField,
  published: field.time.nullish(),
  lastModified: field.time.nullish(),
  vulnStatus: optional(field.line),
  descriptions,
  metrics: z.object(Object.fromEntries(Object.keys(VERSIONS).map((key) => [key, readable(metric)]))).nullish(),
  weaknesses: readable(z.object({ description: readable(z.object({ value: field.line })) })),
  configurations,
  affected: readable(z.object({ affectedData: statedProducts })),
  references,
});

function toRecord(cve: z.infer<typeof record>, envelope: Map<string, string>): IntelRecord<'cve'> {
  return {
    kind: 'cve',
    identity: cve.id,
    happenedAt: cve.published ?? new Date(0),
    revisedAt: cve.lastModified ?? undefined,
    data: {
      cve: cve.id,
      status: cve.vulnStatus,
      isRejected: cve.vulnStatus?.toLowerCase() === 'rejected',
      ...cve.descriptions,
      publishedAt: cve.published?.getTime(),
      scores: Object.entries(VERSIONS).flatMap(([key, version]) =>
        (cve.metrics?.[key] ?? []).map(({ cvssData, source, type }) =>
          toCvss(version, cvssData, { scoredBy: source, isPrimary: type === 'Primary' }),
        ),
      ),
      affected: [...cve.configurations, ...cve.affected.flatMap(({ affectedData }) => affectedData)],
      weaknesses: weaknessesAmong(cve.weaknesses.flatMap(({ description }) => description.map(({ value }) => value))),
      references: cve.references,
      issuedAt: parseTimestamp(envelope.get('timestamp') ?? '')?.getTime(),
    },
  };
}

/** Feeds and pages of the API have the same form. */
export const parseNvd = jsonListParser({
  property: 'vulnerabilities',
  // Unwrapped first, so that a rejection names the field inside.
  row: z.preprocess((item) => Object(item).cve ?? item, record),
  toRecord,
});
