import { DomUtils, parseDocument } from 'htmlparser2';
import { z } from 'zod';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { fetchWholeFile } from '#core/ingest/feed-definition.ts';
import { field, jsonListParser, optional } from '#core/ingest/json-feed.ts';
import type { Source } from '#core/ingest/source.ts';
import { breachMarks } from '#core/intel/kinds/breach.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { HOUR } from '#platform/time.ts';
import { domainFromInput } from '#shared/indicators/domain.ts';

export const breach = z.object({
  Name: field.line,
  Title: optional(field.line),
  Domain: optional(field.line),
  BreachDate: field.time,
  AddedDate: optional(field.time),
  ModifiedDate: optional(field.time),
  PwnCount: optional(field.count),
  Description: optional(field.paragraphs),
  DataClasses: optional(z.array(field.line)),
  IsVerified: optional(field.flag),
  IsFabricated: optional(field.flag),
  IsSensitive: optional(field.flag),
  IsRetired: optional(field.flag),
  IsSpamList: optional(field.flag),
  IsMalware: optional(field.flag),
  IsSubscriptionFree: optional(field.flag),
  IsStealerLog: optional(field.flag),
  LogoPath: optional(z.url({ protocol: /^https$/ }).max(500)),
});

export function toBreach(row: z.infer<typeof breach>): IntelRecord<'breach'> {
  const domain = domainFromInput(row.Domain ?? '');
  return {
    kind: 'breach',
    identity: row.Name,
    // A breach is news when it is published, which can be years after it took place.
    happenedAt: row.AddedDate ?? row.BreachDate,
    revisedAt: row.ModifiedDate,
    data: {
      name: row.Name,
      title: row.Title ?? row.Name,
      breachDate: row.BreachDate.toISOString().slice(0, 10),
      domains: domain ? [domain] : [],
      description: row.Description && DomUtils.innerText(parseDocument(row.Description).children),
      accounts: row.PwnCount,
      dataClasses: row.DataClasses,
      isVerified: row.IsVerified !== false && !row.IsFabricated,
      isSensitive: row.IsSensitive ?? false,
      marks: breachMarks.filter((mark) => row[mark]),
      logo: row.LogoPath,
    },
  };
}

export const source: Source = {
  id: 'hibp-breaches',
  title: 'Have I Been Pwned',
  module: import.meta.url,
  yields: 'breach',
  read: eachTextFile(jsonListParser({ row: breach, toRecord: toBreach })),
  feed: {
    url: 'https://haveibeenpwned.com/api/v3/breaches',
    interval: 6 * HOUR,
    licence: 'CC BY 4.0',
    homepage: 'https://haveibeenpwned.com',
    fetch: fetchWholeFile,
  },
};
