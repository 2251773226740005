import type * as z from 'zod';
import type { Message } from '../catalog/locales.ts';
import type { Upload } from './endpoint.ts';

export type Problems = Record<string, Message[]>;

function messageFor(issue: z.core.$ZodIssue): Message {
  if (issue.message.startsWith('validation.')) return { key: issue.message };
  if (issue.input === undefined || issue.input === null) return { key: 'validation.required' };
  if (issue.code !== 'too_big' || issue.origin === 'number') return { key: 'validation.invalidFormat' };
  const key = issue.origin === 'array' ? 'validation.tooMany' : 'validation.tooLong';
  return { key, values: { maximum: Number(issue.maximum) } };
}

/** SQLite ends a statement at NUL, and half of a surrogate pair cannot be stored. */
function hasUnstorableText(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('\0') || /\p{Surrogate}/u.test(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(hasUnstorableText);
}

/** The same check in a form and at the server. */
export function checkInput<Schema extends z.ZodObject>(
  schema: Schema,
  input: object,
): { data: z.output<Schema>; problems?: undefined } | { problems: Problems } {
  const result = schema.safeParse(input, { reportInput: true });
  const problems: Problems = {};
  for (const issue of result.error?.issues ?? []) {
    const field = String(issue.path[0]);
    problems[field] = [...(problems[field] ?? []), messageFor(issue)];
  }
  for (const [field, value] of Object.entries(result.data ?? {})) {
    if (hasUnstorableText(value)) problems[field] = [{ key: 'validation.invalidFormat' }];
  }
  return result.success && Object.keys(problems).length === 0 ? { data: result.data } : { problems };
}

const FILE_TYPE = /\.(csv|json|xml|xlsx?|docx?|pptx?|pdf|png|jpe?g|exe|zip|rar|7z|tar|tgz|tar\.gz|gz|bz2|xz|zst)$/;

/** A spreadsheet import and any other upload word their refusals differently. */
export function checkFile(
  { maxMegabytes: maximum, extensions, types }: Upload,
  file: { name: string; size: number } | undefined,
): Problems {
  const problem = (key: string): Problems => ({
    file: [{ key, values: { maximum, list: (extensions ?? types)?.join(', ') } }],
  });
  if (!file) return problem(extensions ? 'validation.importRequired' : 'validation.fileRequired');
  if (extensions && !extensions.some((extension) => file.name.toLowerCase().endsWith(`.${extension}`)))
    return problem('validation.extension');
  if (types && !types.includes(FILE_TYPE.exec(file.name.toLowerCase())?.[1] ?? 'txt'))
    return problem('validation.fileType');
  if (file.size > maximum * 2 ** 20)
    return problem(extensions ? 'validation.importTooLarge' : 'validation.fileTooLarge');
  return {};
}
