import { z } from 'zod';
import { readJsonArray } from '#platform/files/json-array.ts';
import { tidy } from '#platform/files/tidy.ts';
import { parseTimestamp } from '#platform/time.ts';
import type { IntelRecord } from '../intel/record-kinds.ts';
import type { Parsed } from './source.ts';

// What the sources that publish one JSON list have in common.

const stringOrNumber = z.union([z.string(), z.number().transform(String)]);

/** An optional field in an unexpected form is left out; it does not cost the whole record. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.optional().catch(undefined);
}

export const field = {
  line: stringOrNumber.transform((text) => tidy(text, 500).replace(/\s+/g, ' ')).pipe(z.string().min(1)),
  paragraphs: stringOrNumber.transform((text) => tidy(text, 10_000)).pipe(z.string().min(1)),
  time: z.string().transform(parseTimestamp).pipe(z.date().min(0)),
  count: stringOrNumber.transform(Number).pipe(z.int().min(0)),
  flag: z.union([z.boolean(), z.stringbool()]),
};

interface JsonList<Row> {
  /** The top-level property that holds the list, when the document is not the list itself. */
  property?: string;
  row: z.ZodType<Row>;
  toRecord(row: Row, heading: Map<string, string>): IntelRecord;
}

export function jsonListParser<Row>({
  property,
  row,
  toRecord,
}: JsonList<Row>): (text: AsyncIterable<string>) => AsyncGenerator<Parsed<IntelRecord>> {
  return async function* (text) {
    const heading = new Map<string, string>();
    let position = 0;
    for await (const values of readJsonArray(text, property, heading)) {
      const parsed: Parsed<IntelRecord> = { items: [], rejections: [] };
      for (const value of values) {
        position++;
        const result = row.safeParse(value);
        const badField = result.error?.issues[0]?.path[0];
        if (result.success) parsed.items.push(toRecord(result.data, heading));
        else if (badField) parsed.rejections.push({ position, reason: 'bad_field', field: String(badField) });
        else parsed.rejections.push({ position, reason: 'not_a_record' });
      }
      yield parsed;
    }
  };
}
