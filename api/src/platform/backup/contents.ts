// What is in a backup: `manifest.json`, then `tables/<table>/<number>.jsonl` and `files/<name>/<number>`.
import { z } from 'zod';
import type { SqlValue } from '../db/dialect.ts';
import type { Rows } from '../db/whole/engine.ts';

export const MANIFEST = 'manifest.json';
/** In format 1 the files were not sealed. */
export const FORMAT = 2;
export const PART_BYTES = 2 * 2 ** 20;

export const manifestSchema = z.object({
  format: z.literal([1, FORMAT]),
  createdAt: z.string(),
  version: z.object({ db: z.array(z.string()), corpus: z.array(z.string()) }),
  keyCheck: z.string(),
  key: z.string().optional(),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), lastId: z.number() })),
});
export type Manifest = z.output<typeof manifestSchema>;

export interface Totals {
  rows: number;
  uploads: number;
}

/** Bytes are base64 in an array of one, so that a row says by itself which values they are. */
export function encodeRow(row: SqlValue[]): string {
  const asText = (bytes: Uint8Array): string =>
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
  return `${JSON.stringify(row.map((value) => (value instanceof Uint8Array ? [asText(value)] : value)))}\n`;
}

export function decodeRows(content: Buffer): Rows {
  const decode = (value: SqlValue | [string]): SqlValue =>
    Array.isArray(value) ? Buffer.from(value[0], 'base64') : value;
  const lines = content.toString().split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line).map(decode));
}
