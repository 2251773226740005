import { z } from 'zod';
import { field, optional } from '#core/ingest/json-feed.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { mergeReferences } from '#core/vulnerabilities/merge.ts';
import type { Cvss } from '#shared/contract/cve.ts';
import { statedProducts } from '../cve-affected.ts';
import { cveField, cvssData, descriptions, readable, references, toCvss, weaknessesAmong } from '../cve-fields.ts';

const VERSIONS = { cvssV4_0: '4.0', cvssV3_1: '3.1', cvssV3_0: '3.0', cvssV2_0: '2.0' };

const problem = z.object({ cweId: optional(field.line), description: optional(field.line) });
const container = z.object({
  providerMetadata: optional(z.object({ shortName: field.line })),
  title: optional(field.line),
  descriptions,
  rejectedReasons: descriptions,
  metrics: readable(z.record(z.string(), optional(cvssData))),
  affected: statedProducts,
  problemTypes: readable(z.object({ descriptions: readable(problem) })),
  references,
});

export const cveRecord = z.object({
  cveMetadata: z.object({
    cveId: cveField,
    state: field.line.transform((state) => state.toUpperCase()),
    datePublished: field.time.nullish(),
    dateUpdated: field.time.nullish(),
  }),
  containers: z.object({ cna: container, adp: readable(container) }),
});

function scoresIn({ metrics, providerMetadata }: z.infer<typeof container>): Cvss[] {
  return metrics.flatMap((metric) =>
    Object.entries(VERSIONS).flatMap(([key, version]) => {
      const data = metric[key];
      return data ? toCvss(version, data, { scoredBy: providerMetadata?.shortName, isPrimary: false }) : [];
    }),
  );
}

/** Scores and products may be in the reporter's container, or only in those that others have added. */
export function toRecord({ cveMetadata, containers: { cna, adp } }: z.infer<typeof cveRecord>): IntelRecord<'cve'> {
  const { cveId, state, datePublished, dateUpdated } = cveMetadata;
  const all = [cna, ...adp];
  const isRejected = state === 'REJECTED';
  const problems = all.flatMap(({ problemTypes }) => problemTypes.flatMap((type) => type.descriptions));
  return {
    kind: 'cve',
    identity: cveId,
    happenedAt: datePublished ?? new Date(0),
    revisedAt: dateUpdated ?? undefined,
    data: {
      cve: cveId,
      status: state.charAt(0) + state.slice(1).toLowerCase(),
      isRejected,
      title: cna.title,
      ...(isRejected ? cna.rejectedReasons : cna.descriptions),
      publishedAt: datePublished?.getTime(),
      scores: all.flatMap(scoresIn),
      affected: all.flatMap(({ affected }) => affected),
      weaknesses: weaknessesAmong(problems.map(({ cweId, description }) => cweId ?? description)),
      references: mergeReferences(all.flatMap((each) => each.references)),
    },
  };
}
