import { createHash } from 'node:crypto';
import { ExplainedError } from '#platform/errors.ts';
import { type InputFile, readStart } from '#platform/files/input-file.ts';
import { unpackedFiles } from '#platform/files/unpack.ts';
import { parseTimestamp } from '#platform/time.ts';

/** The small file that NVD publishes beside each feed. */
export interface Meta {
  /** Of the feed once it is unpacked. */
  sha256: string;
  modifiedAt: Date | undefined;
}

export function parseMeta(text: string, name: string): Meta {
  const sha256 = /sha256: {0,9}([\da-f]{64})/i.exec(text)?.[1]?.toLowerCase();
  if (!sha256) throw new ExplainedError(`${name} holds no SHA-256 checksum`);
  return { sha256, modifiedAt: parseTimestamp(/lastModifiedDate:(.*)/.exec(text)?.[1] ?? '') };
}

export async function verifyFeed(file: InputFile, { sha256 }: Meta): Promise<void> {
  const { bytesRead, allowance } = file.meter;
  const hash = createHash('sha256');
  for await (const json of unpackedFiles([file])) for await (const chunk of json.bytes()) hash.update(chunk);
  // Checking it is not reading it.
  Object.assign(file.meter, { bytesRead, allowance });
  if (hash.digest('hex') !== sha256)
    throw new ExplainedError(`${file.name} does not match the checksum in its .meta file`);
}

export async function verifyIfMetaBeside(file: InputFile): Promise<void> {
  const stem = /^(.+)\.json(\.gz|\.zip)?$/i.exec(file.name.split('/').at(-1) ?? '')?.[1];
  const meta = stem && (await file.beside(`${stem}.meta`));
  if (meta) await verifyFeed(file, parseMeta((await readStart(meta, 4096)).content.toString(), meta.name));
}
