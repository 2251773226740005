import { ExplainedError } from '#platform/errors.ts';
import { openInput } from '#platform/files/open-input.ts';
import type { RejectedRow } from '#shared/contract/sources.ts';
import type { Item, Parsed, ReadOptions, Source } from './source.ts';

/** A file or a folder. `label` names it in reports. */
export interface LabelledPath {
  path: string;
  label: string;
}

export interface FilePart extends Pick<Parsed, 'items' | 'dataClasses'> {
  rejections: RejectedRow[];
  bytesRead: number;
}

/** How many of what the source yields an item is or holds. */
export function countOf(item: Item, { yields }: Pick<Source, 'yields'>): number {
  if (yields !== 'credential') return Number('kind' in item);
  return 'kind' in item ? (item.credentials?.length ?? 0) : 1;
}

/** Unpacks and parses a file or folder. One in which every row is rejected is the wrong one, and fails. */
export async function* readFile(
  source: Source,
  { path, label }: LabelledPath,
  options: ReadOptions = {},
): AsyncGenerator<FilePart> {
  using input = await openInput(path, label);
  let [accepted, rejected] = [0, 0];
  for await (const { items, rejections, file: name, dataClasses } of source.read(input.files, options)) {
    accepted += items.length;
    rejected += rejections.length;
    const file = input.isSingle || !name ? label : `${label}/${name}`;
    yield {
      items,
      dataClasses,
      rejections: rejections.map((each) => ({ ...each, file })),
      bytesRead: input.meter.bytesRead,
    };
  }
  if (accepted === 0 && rejected > 0) throw new ExplainedError(`nothing in it could be read as ${source.id}`);
}
