import { z } from 'zod';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import { field, optional } from '#core/ingest/json-feed.ts';
import type { Parsed, Source } from '#core/ingest/source.ts';
import { readJsonArray } from '#platform/files/json-array.ts';
import { HOUR } from '#platform/time.ts';
import { fetchEachAddress, isWebAddress } from '../threat-lists/addresses.ts';
import { cell, isRestrictingTlp, threatRecord } from '../threat-lists/rows.ts';
import { indicatorsIn } from './pattern.ts';

/** The standard's own markings for amber and red, in TLP 1.0 and 2.0, which a bundle need not include. */
const RESTRICTED_MARKINGS = [
  'f88d31f6-486f-44da-b317-01333bde0b82',
  '5e57c739-391a-4eb3-b6be-7d15ca92d5ed',
  '55d920b0-5e8b-4f79-9ee9-91f868d9b421',
  '939a9414-2ddd-4d32-a0cd-375ea402b003',
  'e828b379-4e03-4974-9ac4-e53a884c97c1',
].map((uuid) => `marking-definition--${uuid}`);
/** Green may be passed on, but only with its marking. */
const GREEN_MARKINGS = ['34098fce-860f-48ae-8e50-ebd3cc5e41da', 'bab4a63c-aed9-4cf5-a766-dfca5abac2bb'].map(
  (uuid) => `marking-definition--${uuid}`,
);
const KEPT_TYPES = [
  'marking-definition',
  'indicator',
  'relationship',
  'malware',
  'campaign',
  'intrusion-set',
  'threat-actor',
  'identity',
];

const reference = optional(z.string());
const stixObject = z.object({
  type: z.string(),
  id: z.string(),
  name: cell.name,
  description: cell.text,
  created: optional(field.time),
  modified: optional(field.time),
  created_by_ref: reference,
  revoked: optional(field.flag),
  confidence: cell.confidence,
  labels: cell.names,
  object_marking_refs: z.array(z.string()).catch([]),
  granular_markings: z.array(z.object({ marking_ref: reference })).catch([]),
  definition: optional(z.object({ tlp: reference })),
  pattern: optional(z.string().max(200_000)),
  pattern_type: reference,
  indicator_types: cell.names,
  valid_from: optional(field.time),
  valid_until: cell.time,
  relationship_type: reference,
  source_ref: reference,
  target_ref: reference,
});
type StixObject = z.infer<typeof stixObject> & { position: number };

/** As tags such as `tlp:green`, from the standard's markings and from those that the bundle defines. */
function tlpOf(object: StixObject, objects: Map<string, StixObject>): string[] {
  const markings = [
    ...object.object_marking_refs,
    ...object.granular_markings.flatMap((each) => each.marking_ref ?? []),
  ];
  return markings.flatMap((marking) => {
    if (RESTRICTED_MARKINGS.includes(marking)) return 'tlp:amber';
    if (GREEN_MARKINGS.includes(marking)) return 'tlp:green';
    const { definition, name = '' } = objects.get(marking) ?? {};
    return (definition?.tlp ? `tlp:${definition.tlp}` : name).toLowerCase();
  });
}

function parseIndicator(object: StixObject, indicated: StixObject[], objects: Map<string, StixObject>): Parsed {
  const author = objects.get(object.created_by_ref ?? '');
  const tlp = tlpOf(object, objects);
  const { position, pattern = '', pattern_type: language = 'stix', labels = [], indicator_types: kinds = [] } = object;
  const namesOf = (...types: string[]): string[] =>
    indicated.flatMap(({ type, name }) => (name && types.includes(type) ? name : [])).slice(0, 10);
  const found = language === 'stix' ? indicatorsIn(pattern) : [];
  const tags = [
    ...new Set([
      ...labels,
      ...kinds,
      ...namesOf('intrusion-set', 'threat-actor'),
      ...tlp.filter((name) => name === 'tlp:green'),
    ]),
  ];
  const isPhishing = tags.some((tag) => /\bphishing\b/i.test(tag));
  const status = tags.includes('benign') ? 'context' : 'listed';
  const items = found
    .filter((indicator) => indicator !== undefined)
    .map((indicator) => ({
      ...threatRecord(object.id, object.valid_from ?? object.created, {
        feed: isPhishing && ['url', 'domain', 'ip'].includes(indicator.type) ? 'phishing' : 'malware',
        ...indicator,
        status: object.revoked ? 'revoked' : status,
        validUntil: object.valid_until,
        // A later bundle may hold the indicator without its relationships.
        families: indicated.length > 0 ? namesOf('malware') : undefined,
        event: namesOf('campaign')[0],
        tags,
        confidence: object.confidence,
        reporter: author?.name,
        comment: object.description ?? object.name,
        isRestricted: [...tlp, ...labels].some(isRestrictingTlp),
      }),
      revisedAt: object.modified,
    }));
  const reason = found.length === 0 ? 'no_value_in_pattern' : 'bad_indicator';
  return { items, rejections: found.length === 0 || items.length < found.length ? [{ position, reason }] : [] };
}

async function* parse(text: AsyncIterable<string>): AsyncGenerator<Parsed> {
  // A relationship may come before or after what it joins, so nothing is known until the end.
  const objects = new Map<string, StixObject>();
  let position = 0;
  for await (const values of readJsonArray(text, 'objects')) {
    for (const value of values) {
      position++;
      const object = stixObject.safeParse(value).data;
      if (!object) yield { items: [], rejections: [{ position, reason: 'not_a_record' }] };
      if (!object || !KEPT_TYPES.includes(object.type)) continue;
      const isOlder = Number(object.modified) < Number(objects.get(object.id)?.modified);
      if (!isOlder) objects.set(object.id, { ...object, position });
    }
  }
  const links = objects.values().filter((link) => link.relationship_type === 'indicates' && !link.revoked);
  const linksFrom = Map.groupBy(links, (link) => link.source_ref);
  for (const object of objects.values().filter(({ type }) => type === 'indicator')) {
    const indicated = (linksFrom.get(object.id) ?? []).flatMap((link) => objects.get(link.target_ref ?? '') ?? []);
    yield parseIndicator(object, indicated, objects);
  }
}

export const source: Source = {
  id: 'stix',
  title: 'STIX',
  module: import.meta.url,
  yields: 'threat',
  read: eachTextFile(parse),
  feed: {
    targets: { example: 'https://intel.example.org/bundle.json', isValid: isWebAddress },
    interval: 6 * HOUR,
    isStrict: true,
    licence: 'STIX 2.1',
    fetch: fetchEachAddress,
  },
};
