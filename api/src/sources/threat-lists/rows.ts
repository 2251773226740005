import { z } from 'zod';
import { field, optional } from '#core/ingest/json-feed.ts';
import type { Parsed } from '#core/ingest/source.ts';
import type { Threat } from '#core/intel/kinds/threat.ts';
import type { IntelRecord } from '#core/intel/record-kinds.ts';
import { readIndicator, type ThreatIndicator } from '#core/threats/indicator.ts';
import { chunksOf } from '#platform/db/sql.ts';
import type { ThreatType } from '#shared/catalog/threats.ts';
import { safeFeedUrl } from '#shared/indicators/feed-url.ts';
import { maskSensitiveText } from '#shared/indicators/mask.ts';

// From a row of a threat feed, be it CSV or JSON, to a record.

export const ROWS_PER_PART = 500;
const MAX_NAMES = 30;
const MISSING = /^(none|null|n\/a)?$/i;

export type ThreatRecord = IntelRecord<'threat'>;

export interface Rows {
  /** A row that could not be split into its columns has no `value`. */
  rows: { position: number; value?: unknown }[];
  /** The date that the file gives itself. */
  revisedAt?: Date;
}

const name = field.line.transform((text) => maskSensitiveText(text).slice(0, 100).toWellFormed());

export const cell = {
  name: optional(name),
  names: optional(
    z
      .union([z.string().transform((text) => text.split(',')), z.array(z.unknown())])
      .transform((texts) => texts.slice(0, MAX_NAMES).flatMap((text) => name.safeParse(text).data ?? [])),
  ),
  text: optional(field.line.transform(maskSensitiveText)),
  link: optional(z.string().transform((text) => safeFeedUrl(text.trim()))),
  /** One that is there but unreadable rejects the row, since today's date would be a lie. */
  firstSeen: field.time.optional(),
  time: optional(field.time.transform((time) => time.toISOString())),
  confidence: optional(field.count.pipe(z.number().max(100))),
  hash: optional(z.string().transform((text) => readIndicator('hash', text)?.value)),
  status: optional(
    z
      .string()
      .trim()
      .toLowerCase()
      .pipe(z.enum(['online', 'offline'])),
  ),
};

export const indicatorCell = (type: ThreatType): z.ZodType<ThreatIndicator | undefined> =>
  z.string().transform((text) => readIndicator(type, text));

/** `id` is the publisher's own, so that two reports of one indicator stay two. */
export function threatRecord(id: string | undefined, firstSeen: Date | undefined, data: Threat): ThreatRecord {
  return { kind: 'threat', identity: id ?? '', happenedAt: firstSeen ?? new Date(), data };
}

/** TLP:AMBER and TLP:RED forbid passing a report on. */
export const isRestrictingTlp = (tag: string): boolean => /^tlp:\s?(amber|red)/i.test(tag);

/** Publishers write a missing value in several ways. */
export function withoutMissing(row: unknown): unknown {
  if (typeof row !== 'object' || row === null || Array.isArray(row)) return row;
  const isMissing = (value: unknown): boolean =>
    value === null || (typeof value === 'string' && MISSING.test(value.trim()));
  return Object.fromEntries(Object.entries(row).filter(([, value]) => !isMissing(value)));
}

export async function* numbered(groups: AsyncIterable<unknown[]> | Iterable<unknown[]>): AsyncGenerator<Rows> {
  let position = 0;
  for await (const values of groups) yield { rows: values.map((value) => ({ position: ++position, value })) };
}

/** `toRecord` returns nothing for a row whose indicator is not what its type says. */
export function rowParser<Row>(
  schema: z.ZodType<Row>,
  toRecord: (row: Row, revisedAt?: Date) => ThreatRecord | undefined,
): (groups: AsyncIterable<Rows>) => AsyncGenerator<Parsed> {
  return async function* (groups) {
    for await (const { rows, revisedAt } of groups) {
      for (const part of chunksOf(rows, ROWS_PER_PART)) {
        const { items, rejections }: Parsed = { items: [], rejections: [] };
        for (const { position, value } of part) {
          const result = schema.safeParse(withoutMissing(value));
          const badField = result.error?.issues[0]?.path[0];
          const record = result.success && toRecord(result.data, revisedAt);
          if (record) items.push({ ...record, revisedAt });
          else if (result.success) rejections.push({ position, reason: 'bad_indicator' });
          else if (badField) rejections.push({ position, reason: 'bad_field', field: String(badField) });
          else rejections.push({ position, reason: value === undefined ? 'broken_row' : 'not_a_record' });
        }
        yield { items, rejections };
      }
    }
  };
}
