import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm, utimes } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Context } from '../context.ts';
import { sql } from '../db/sql.ts';
import { scratchFile, scratchFolder } from '../files/scratch.ts';
import { DAY } from '../time.ts';

// An upload that an API received and that any worker may read. It is known by the name that the API gave it.

const PART_BYTES = 2 ** 20;

type Sharing = Pick<Context, 'db' | 'settings' | 'vault'>;

const copyOf = ({ settings }: Sharing, file: string): string =>
  path.join(scratchFolder(settings.dataDir), path.basename(file));

/** Moves a scratch file into the database, encrypted. The embedded database has one data folder, where it stays. */
export async function shareFile(context: Sharing, file: string): Promise<void> {
  const { db, settings, vault } = context;
  if (!settings.databaseUrl) return;
  const [name, createdAt] = [path.basename(file), Date.now()];
  let part = 0;
  const save = (content: Buffer): Promise<number> =>
    db.execute(sql`
      INSERT INTO shared_file_parts (name, part, created_at, content)
      VALUES (${name}, ${part++}, ${createdAt}, ${vault.seal(content)})`);
  await db.transaction(async () => {
    for await (const content of createReadStream(file, { highWaterMark: PART_BYTES })) await save(content);
    if (part === 0) await save(Buffer.alloc(0));
  });
  await rm(file);
}

/** Where this process can read the file. Undefined once it has been removed. */
export async function fetchSharedFile(context: Sharing, file: string): Promise<string | undefined> {
  const { db, settings, vault } = context;
  const ofFile = sql`shared_file_parts WHERE name = ${path.basename(file)}`;
  const copy = copyOf(context, file);
  const [{ parts = 0, createdAt = 0 } = {}] = await db.select<{ parts: number; createdAt: number }>(
    sql`SELECT COUNT(*) AS parts, MIN(created_at) AS createdAt FROM ${ofFile}`,
  );
  if (parts === 0) return existsSync(copy) ? copy : undefined;

  let fetched = 0;
  async function* contents(): AsyncGenerator<Buffer> {
    for (; fetched < parts; fetched++) {
      const [row] = await db.select<{ content: Uint8Array }>(sql`SELECT content FROM ${ofFile} AND part = ${fetched}`);
      if (!row) return;
      yield vault.openBytes(row.content);
    }
  }
  await using draft = scratchFile(settings.dataDir);
  await pipeline(contents, createWriteStream(draft.path, { mode: 0o600 }));
  if (fetched < parts) return undefined;
  // An interrupted import knows its file again by this time. An older time would have it tidied away while it is read.
  if (Date.now() - createdAt < DAY / 2) await utimes(draft.path, new Date(createdAt), new Date(createdAt));
  await rename(draft.path, copy);
  return copy;
}

export async function removeSharedFile(context: Sharing, file: string): Promise<void> {
  await context.db.execute(sql`DELETE FROM shared_file_parts WHERE name = ${path.basename(file)}`);
  await rm(copyOf(context, file), { force: true });
}
