// A backup is a gzipped tar file whose last entry is a keyed hash of all the others.
import { createHmac, type Hmac } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { extract, pack } from 'tar-stream';
import { Vault } from '../crypto/vault.ts';
import { codeOf, ExplainedError, messageOf } from '../errors.ts';

const SIGNATURE = 'signature';
/** Far above what a backup writes: one row with the largest value that a column holds. */
const LARGEST_ENTRY = 96 * 2 ** 20;

export interface Entry {
  name: string;
  content: Buffer;
}

export const damaged = (cause: string): ExplainedError =>
  new ExplainedError(`the backup is cut off or altered (${cause})`);

const signerFor = (key: string): Hmac => createHmac('sha256', new Vault(key).keyFor('backup signature'));

function sign(signer: Hmac, { name, content }: Entry): void {
  signer.update(`${name}\0${content.length}\0`).update(content);
}

export async function writeArchive(entries: AsyncIterable<Entry>, key: string, output: Writable): Promise<void> {
  const [tar, signer] = [pack(), signerFor(key)];
  // Most of a large backup is ciphertext, on which a higher level only spends time.
  const written = pipeline(tar, createGzip({ level: 1, chunkSize: 2 ** 18 }), output);
  const add = ({ name, content }: Entry): Promise<void> =>
    new Promise((resolve, reject) => {
      tar.entry({ name, mode: 0o600 }, content, (error) => (error ? reject(error) : resolve())).on('error', reject);
    });
  async function addAll(): Promise<void> {
    for await (const entry of entries) {
      sign(signer, entry);
      await add(entry);
    }
    await add({ name: SIGNATURE, content: Buffer.from(signer.digest('hex')) });
    tar.finalize();
  }
  // Either's failure ends the other, and the pipeline reports the first.
  await Promise.allSettled([written, addAll().catch((error) => tar.destroy(error))]);
  await written;
}

function unreadable(error: unknown, isAtStart: boolean): ExplainedError {
  if (error instanceof ExplainedError) return error;
  if (codeOf(error) === 'ENOENT') return new ExplainedError('there is no such file');
  if (/^E[A-Z]+$/.test(codeOf(error) ?? '')) return new ExplainedError(`cannot read it (${messageOf(error)})`);
  const isOtherFormat = isAtStart && /incorrect header check|invalid tar header/i.test(messageOf(error));
  return isOtherFormat ? new ExplainedError('it is not a Ronda backup') : damaged(messageOf(error));
}

export async function* entriesIn(file: string): AsyncGenerator<Entry> {
  const tar = extract();
  const read = pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 18 }), tar);
  read.catch(() => {});
  let isAtStart = true;
  try {
    for await (const entry of tar) {
      const { name, size = 0 } = entry.header;
      if (size > LARGEST_ENTRY) throw damaged('an entry is too large');
      const content = Buffer.concat((await Array.fromAsync(entry)) as Buffer[]);
      isAtStart = false;
      yield { name, content };
    }
    await read;
  } catch (error) {
    tar.destroy();
    // The reader of tar hears only that its input has closed.
    const cause =
      error instanceof ExplainedError
        ? error
        : await read.then(
            () => error,
            (first) => first,
          );
    throw unreadable(cause, isAtStart);
  }
}

/** Ends without an error only if the entries were all that was signed. */
export async function* signedEntriesIn(file: string, key: string): AsyncGenerator<Entry> {
  const signer = signerFor(key);
  let signature: string | undefined;
  for await (const entry of entriesIn(file)) {
    if (signature !== undefined) throw damaged('it goes on after its signature');
    if (entry.name === SIGNATURE) signature = entry.content.toString();
    else {
      sign(signer, entry);
      yield entry;
    }
  }
  if (signature !== signer.digest('hex')) throw damaged('its signature does not fit');
}
