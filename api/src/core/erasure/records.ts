import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import { writeCorpus } from '../intel/corpus-write.ts';
import { entryOf, keyIs } from '../intel/index-keys.ts';
import type { Attachment } from '../intel/kinds/collected.ts';
import type { RecordData, RecordKind } from '../intel/record-kinds.ts';
import { recordText, selectRecords, withIndicator } from '../intel/record-reader.ts';
import { reindexRecords } from '../intel/record-writer.ts';
import type { IsErased } from './erased-addresses.ts';
import { redact } from './redact.ts';

type Data = RecordData[RecordKind];

/** The data without those addresses, and the hashes of the attachments that had one, whose originals cannot be kept. */
export function redactRecord(data: Data, isErased: IsErased): { data: Data; originals: string[] } {
  const redacted = redact(data, isErased, ['text']);
  if (redacted === data || !('attachments' in data)) return { data: redacted, originals: [] };
  const originals: string[] = [];
  const attachments = data.attachments.map((was): Attachment => {
    const is = redact(was, isErased, ['text']);
    if (is === was) return was;
    const { sha256, ...rest } = is;
    if (sha256) originals.push(sha256);
    return { ...rest, wasMasked: true };
  });
  return { data: { ...redacted, attachments } as Data, originals };
}

/** By the indexes, so a few more than have the address. */
async function candidatesFor(corpus: Database, email: string): Promise<number[]> {
  const [type, key] = entryOf({ type: 'email', value: email });
  const spellings = [email, email.replace('@', '%40')];
  const inText = spellings.flatMap((each) => recordText(corpus).matching({ wanted: [each], unwanted: [] }) ?? []);
  const ids = new Set<number>();
  for (const statement of [withIndicator(type, keyIs(key)), ...inText])
    for (const row of await corpus.select<object>(statement)) ids.add(Number(Object.values(row)[0]));
  return [...ids];
}

/** Resolves to how many records have the address. A record keeps its revision, so that no watch takes it for news. */
export async function redactRecords(
  corpus: Database,
  email: string,
  { isPreview }: { isPreview: boolean },
): Promise<number> {
  async function redactOne(id: number): Promise<boolean> {
    const [record] = await selectRecords(corpus, sql`id = ${id}`);
    if (!record) return false;
    const { data, originals } = redactRecord(record.data, (each) => each === email);
    if (data === record.data || isPreview) return data !== record.data;
    await corpus.execute(sql`UPDATE records SET data = ${JSON.stringify(data)} WHERE id = ${id}`);
    await corpus.execute(
      sql`DELETE FROM originals WHERE dataset_id = ${record.datasetId} AND sha256 IN (${originals})`,
    );
    await reindexRecords(corpus, [id]);
    return true;
  }

  let count = 0;
  for (const id of await candidatesFor(corpus, email))
    if (await (isPreview ? redactOne(id) : writeCorpus(corpus, () => redactOne(id)))) count++;
  return count;
}
