import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { rename, rm, utimes } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Context } from '../context.ts';
import type { Database } from '../db/database.ts';
import { sql } from '../db/sql.ts';
import { scratchFile, scratchFolder } from '../files/scratch.ts';
import { jobs } from '../jobs/job-table.ts';

// An upload that an API received and that any worker may read. It is known by the name that the API gave it.

const PART_BYTES = 2 ** 20;

type Sharing = Pick<Context, 'db' | 'settings' | 'vault'>;

const copyOf = ({ settings }: Sharing, file: string): string =>
  path.join(scratchFolder(settings.dataDir), path.basename(file));

/** The names of the files that a job, by the `path` in its data, has yet to finish with. */
export async function awaitedFiles(db: Database): Promise<string[]> {
  const rows = await jobs(db).findAll({ attributes: ['definition', 'nextRunAt', 'lockedAt'] });
  return rows.flatMap(({ definition, nextRunAt, lockedAt }) => {
    const { path: file } = Object(definition.data);
    return typeof file === 'string' && (nextRunAt || lockedAt) ? [path.basename(file)] : [];
  });
}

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
    // A backup can hold both the parts and a worker's copy of them.
    await db.execute(sql`DELETE FROM shared_file_parts WHERE name = ${name}`);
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
  await rename(draft.path, copy);
  // An interrupted import knows its file again by this time.
  await utimes(copy, new Date(createdAt), new Date(createdAt));
  return copy;
}

export async function removeSharedFile(context: Sharing, file: string): Promise<void> {
  await context.db.execute(sql`DELETE FROM shared_file_parts WHERE name = ${path.basename(file)}`);
  await rm(copyOf(context, file), { force: true });
}
