import { z } from 'zod';
import { eachTextFile, type TextParser } from '#core/ingest/each-text-file.ts';
import type { FeedDefinition } from '#core/ingest/feed-definition.ts';
import { field, jsonListParser, optional } from '#core/ingest/json-feed.ts';
import type { Source } from '#core/ingest/source.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { HOUR, MINUTE } from '#platform/time.ts';
import { toVictim, webAddress } from '../ransom-post.ts';

const known = (schema: z.ZodType<string>): z.ZodType<string | undefined> =>
  optional(schema.refine((text) => !/^(not found|n\/a|tbd)$/i.test(text)));

// Version 2 has `domain` and `claim_url`, where PRO has `website` and `post_url`.
const victim = z.object({
  victim: field.line,
  group: field.line,
  discovered: field.time,
  attackdate: optional(field.time),
  description: known(field.paragraphs),
  activity: known(field.line),
  country: optional(field.line.transform((code) => code.toUpperCase()).pipe(z.string().regex(/^[A-Z]{2}$/))),
  domain: optional(field.line),
  website: optional(field.line),
  claim_url: optional(webAddress),
  post_url: optional(webAddress),
});

function toRecord(row: z.infer<typeof victim>): IntelRecord<'victim'> {
  return toVictim({
    post_title: row.victim,
    group_name: row.group,
    discovered: row.discovered,
    published: row.attackdate,
    description: row.description,
    website: row.website ?? row.domain,
    link: row.post_url ?? row.claim_url,
    country: row.country === 'UK' ? 'GB' : row.country,
    sector: row.activity,
  });
}

/** Version 2 is a bare list, and PRO wraps it in an object. */
const parse: TextParser = async function* (text) {
  const chunks = text[Symbol.asyncIterator]();
  let first = await chunks.next();
  while (!first.done && first.value.trim() === '') first = await chunks.next();
  const start: string = first.value ?? '';
  async function* whole(): AsyncGenerator<string> {
    yield start;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  const property = start.trimStart().startsWith('{') ? 'victims' : undefined;
  yield* jsonListParser({ property, row: victim, toRecord })(whole());
};

const fetchRecent: FeedDefinition['fetch'] = async function* ({ url, key, download }) {
  const file = await download(url, key ? { 'x-api-key': key } : {});
  if (file) yield { path: file.path, cursor: {} };
};

export const source: Source = {
  id: 'ransomware-live',
  title: 'ransomware.live',
  module: import.meta.url,
  yields: 'victim',
  isRestricted: true,
  read: eachTextFile(parse),
  feed: {
    url: 'https://api.ransomware.live/v2/recentvictims',
    urlWithKey: 'https://api-pro.ransomware.live/victims/recent',
    key: 'optional',
    interval: HOUR,
    shortestInterval: 30 * MINUTE,
    requestGap: (hasKey) => MINUTE / (hasKey ? 60 : 1),
    licence: 'Non-commercial',
    homepage: 'https://www.ransomware.live',
    fetch: fetchRecent,
  },
};
