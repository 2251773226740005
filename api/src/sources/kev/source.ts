import { z } from 'zod';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import { field, jsonListParser, optional } from '#core/ingest/json-feed.ts';
import type { Source } from '#core/ingest/source.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { HOUR, parseTimestamp } from '#platform/time.ts';
import { cveField } from '../cve-fields.ts';

const entry = z.object({
  cveID: cveField,
  dateAdded: field.time,
  vendorProject: optional(field.line),
  product: optional(field.line),
  vulnerabilityName: optional(field.line),
  shortDescription: optional(field.paragraphs),
  requiredAction: optional(field.paragraphs),
  dueDate: optional(field.time),
  knownRansomwareCampaignUse: optional(field.line),
  cwes: optional(z.array(field.line)),
});

function toVulnerability(row: z.infer<typeof entry>, catalogue: Map<string, string>): IntelRecord<'kev'> {
  return {
    kind: 'kev',
    identity: row.cveID,
    happenedAt: row.dateAdded,
    data: {
      cve: row.cveID,
      addedAt: row.dateAdded.getTime(),
      vendor: row.vendorProject,
      product: row.product,
      title: row.vulnerabilityName,
      description: row.shortDescription,
      requiredAction: row.requiredAction,
      dueDate: row.dueDate?.toISOString().slice(0, 10),
      isUsedByRansomware: row.knownRansomwareCampaignUse?.toLowerCase() === 'known',
      weaknesses: row.cwes,
      issuedAt: parseTimestamp(catalogue.get('dateReleased') ?? '')?.getTime(),
    },
  };
}

export const source: Source = {
  id: 'kev',
  title: 'CISA KEV',
  module: import.meta.url,
  yields: 'kev',
  read: eachTextFile(jsonListParser({ property: 'vulnerabilities', row: entry, toRecord: toVulnerability })),
  feed: {
    url: 'https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json',
    interval: 6 * HOUR,
    licence: 'CC0',
    homepage: 'https://www.cisa.gov/known-exploited-vulnerabilities-catalog',
    fetch: fetchWholeFile,
  },
};
