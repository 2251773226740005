import { ExplainedError } from '#platform/errors.ts';
import { decodeText } from '#platform/files/decode.ts';
import { unpack } from '#platform/files/unpack.ts';
import type { Credential } from '../intel/credential.ts';
import type { IntelRecord } from '../intel/record-kinds.ts';
import type { Parsed, Source } from './source.ts';

export interface FilePart<Item> extends Parsed<Item> {
  /** The name inside a zip archive. */
  entry: string | undefined;
  bytesRead: number;
}

/** Unpacks, decodes and parses a file. One in which every row is rejected is the wrong file, and fails. */
export async function* readFile(source: Source, path: string): AsyncGenerator<FilePart<Credential | IntelRecord>> {
  let [bytesRead, accepted, rejected] = [0, 0, 0];
  const onProgress = (bytes: number): void => {
    bytesRead = bytes;
  };
  for await (const { entry, bytes } of unpack(path, onProgress)) {
    for await (const parsed of source.parse(decodeText(bytes))) {
      accepted += parsed.items.length;
      rejected += parsed.rejections.length;
      yield { ...parsed, entry, bytesRead };
    }
  }
  if (accepted === 0 && rejected > 0) throw new ExplainedError(`nothing in it could be read as ${source.id}`);
}
