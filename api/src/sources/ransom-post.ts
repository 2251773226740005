import { z } from 'zod';
import { field, jsonListParser, optional } from '#core/ingest/json-feed.ts';
import { groupKey } from '#core/intel/index-keys.ts';
import type { Victim } from '#core/intel/kinds/victim.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { isMaskedName } from '#shared/indicators/company.ts';
import { refang } from '#shared/indicators/defang.ts';
import { domainFromInput, hasKnownSuffix, isPublicSuffix, withoutWww } from '#shared/indicators/domain.ts';
import { maskSensitiveText } from '#shared/indicators/mask.ts';

export const webAddress = z
  .string()
  .trim()
  .max(2000)
  .pipe(z.url({ protocol: /^https?$/ }));

// RansomLook began as a fork of ransomwatch, and both publish this shape.
const post = z.object({
  post_title: field.line,
  group_name: field.line,
  discovered: field.time,
  published: optional(field.time),
  description: optional(field.paragraphs),
  website: optional(field.line),
  /** One that is relative names no site, so it is left out. */
  link: optional(webAddress),
});

const LABELLED_WEBSITE = /\b(?:web ?site|site|domain)\s*:\s*(\S+)/i;

/** A name that is masked, or cut short with dots, could be anyone's, so it gives no domain. */
function domainsIn(text: string): string[] {
  return refang(text)
    .split(/[\s|,;()"]+/)
    .filter((word) => !/\.\.$|…|.@/.test(word) && !isMaskedName(word))
    .flatMap((word) => domainFromInput(word.replace(/[-:!]+$/, '')) ?? [])
    .map(withoutWww)
    .filter((domain) => hasKnownSuffix(domain) && !isPublicSuffix(domain) && !domain.endsWith('.onion'));
}

export function toVictim(row: z.infer<typeof post> & Pick<Victim, 'country' | 'sector'>): IntelRecord<'victim'> {
  const { post_title: title, group_name: group, discovered, published, description = '', website = '' } = row;
  const isMasked = isMaskedName(title);
  const domains = [...new Set([title, website, LABELLED_WEBSITE.exec(description)?.[1] ?? ''].flatMap(domainsIn))];
  return {
    kind: 'victim',
    // Different victims can share a mask, so the rest of the post has to tell them apart.
    identity: [groupKey(group), title.toLowerCase(), ...(isMasked ? [website, description] : [])].join('\n'),
    happenedAt: published && published < discovered ? published : discovered,
    revisedAt: discovered,
    data: {
      victim: maskSensitiveText(title).slice(0, 500).toWellFormed(),
      group,
      isMasked,
      domains: domains.length > 0 ? domains : undefined,
      description: maskSensitiveText(description) || undefined,
      country: row.country,
      sector: row.sector,
      claimUrl: row.link,
    },
  };
}

export const parseRansomPosts = jsonListParser({ row: post, toRecord: toVictim });
