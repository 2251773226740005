import { posix } from 'node:path';
import { z } from 'zod';
import { pageItems, type RawPage } from '#core/ingest/collected-items.ts';
import { field } from '#core/ingest/json-feed.ts';
import type { Parsed, Rejection } from '#core/ingest/source.ts';
import { htmlText } from '#platform/files/html-text.ts';
import type { InputFile } from '#platform/files/input-file.ts';
import { splitLines } from '#platform/files/lines.ts';
import { memoryFile } from '#platform/files/memory-file.ts';
import { textOf } from '#platform/files/text-of.ts';
import { refang } from '#shared/indicators/defang.ts';

/** Room for a 10 MB attachment in base64. */
const MAX_LINE_LENGTH = 16_000_000;

/** Null and blank count as left out. */
function omissible<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  const isBlank = (value: unknown): boolean => value === null || (typeof value === 'string' && value.trim() === '');
  return z.preprocess((value) => (isBlank(value) ? undefined : value), schema.optional()).optional();
}

function addressOf(text: string): string | undefined {
  const plain = refang(text.trim());
  const url = URL.parse(/^[a-z]+:\/\//i.test(plain) ? plain : `http://${plain}`);
  return url?.hostname ? url.href : undefined;
}

const words = omissible(z.union([z.string(), z.number().transform(String)]));
const base64 = z.string().refine((text) => !/[^\w+/=\s-]/.test(text));
const attachment = z
  .object({ name: words, path: words, base64: omissible(base64) })
  .refine(({ name, path, base64 }) => name ?? path ?? base64);
const claim = z.object({
  victim: z.string().trim().min(1),
  domains: omissible(z.union([z.array(z.string()), z.string().transform((one) => [one])])),
  country: omissible(
    z
      .string()
      .trim()
      .regex(/^[a-z]{2}$/i),
  ),
  sector: words,
});
const record = z
  .object({
    url: omissible(z.string().transform(addressOf).pipe(z.string())),
    title: words,
    text: words,
    html: words,
    date: omissible(field.time),
    author: words,
    underground: omissible(field.flag),
    claim: omissible(claim),
    attachments: omissible(z.array(attachment)),
  })
  .refine((row) => row.text ?? row.html ?? row.attachments?.[0] ?? row.claim, { path: ['text'] });
type Row = z.infer<typeof record>;

/** One bad line at the top does not make the file plain text. */
export function isJsonLines(sample: string): boolean {
  const lines = sample.trim().split(/[\r\n]+/, 5);
  return lines.some((line) => /^\s*\{/.test(line) && /"(url|title|text|html|claim|attachments)"\s*:/.test(line));
}

function parseLine(line: string): { row: Row } | Omit<Rejection, 'position'> {
  if (line.length > MAX_LINE_LENGTH) return { reason: 'record_too_long' };
  try {
    const { data, error } = record.safeParse(JSON.parse(line));
    if (data) return { row: data };
    const path = error.issues[0]?.path.filter((step) => typeof step === 'string').join('.');
    return path ? { reason: 'bad_field', field: path } : { reason: 'not_a_record' };
  } catch {
    return { reason: 'not_a_record' };
  }
}

async function* rowsOf(file: InputFile): AsyncGenerator<{ position: number } & ReturnType<typeof parseLine>> {
  let position = 0;
  for await (const lines of splitLines(textOf(file, { allowsMarkup: true }), MAX_LINE_LENGTH)) {
    for (const line of lines) {
      position++;
      if (line.trim() !== '') yield { position, ...parseLine(line.length > MAX_LINE_LENGTH ? line : line.trim()) };
    }
  }
}

/** The names of the files that its records attach. */
export async function* attachedNames(file: InputFile): AsyncGenerator<string> {
  for await (const line of rowsOf(file)) {
    for (const { path } of ('row' in line && line.row.attachments) || []) {
      const attached = path && (await file.beside(path));
      if (attached) yield attached.name;
    }
  }
}

export async function* readJsonLines(file: InputFile, facts: Partial<RawPage>): AsyncGenerator<Parsed> {
  for await (const line of rowsOf(file)) {
    if (!('row' in line)) {
      yield { items: [], rejections: [line] };
      continue;
    }
    const { position, row } = line;
    const attachments: RawPage['attachments'] = [];
    for (const { path, base64, name = posix.basename(path ?? '') } of row.attachments ?? []) {
      const inline = base64 ? memoryFile(name, Buffer.from(base64, 'base64')) : undefined;
      const attached = inline ?? (path ? await file.beside(path) : undefined);
      if (path && !attached) yield { items: [], rejections: [{ position, reason: 'attachment_missing' }] };
      attachments.push({ name, file: attached });
    }
    const markup = htmlText(row.html ?? '', row.url);
    const page: RawPage = {
      fileName: facts.fileName,
      url: row.url,
      title: row.title ?? markup.title,
      text: row.text ?? markup.text,
      links: markup.links,
      date: row.date,
      author: row.author,
      isUnderground: facts.isUnderground || row.underground,
      claim: row.claim && { ...row.claim, domains: row.claim.domains?.map(refang) ?? [] },
      attachments,
    };
    yield* pageItems(page, position);
  }
}
