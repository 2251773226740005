import type { Database } from '#platform/db/database.ts';
import { chunksOf, sql } from '#platform/db/sql.ts';
import { lossesOf } from '../intel/losses.ts';
import { type Gone, lowerSizes, ROWS_PER_STEP, removeCredentials, removeRecords } from '../intel/remove-rows.ts';

export interface Login {
  id: number;
  login: string;
  recordId: number | null;
}

export const LOGIN_COLUMNS = sql`id, login, record_id AS recordId`;

export interface OwnCredentials {
  credentialIds: number[];
  deviceIds: number[];
}

/**
 * A device is taken for the person's own when most of the logins on it that are addresses are theirs, and then all on
 * it is theirs too. From any other device only their own logins go.
 */
export async function withOwnDevices(corpus: Database, logins: Login[]): Promise<OwnCredentials> {
  const credentialIds = new Set(logins.map(({ id }) => id));
  const deviceIds: number[] = [];
  for (const [recordId, own] of Map.groupBy(logins, (login) => login.recordId)) {
    const isDevice = sql`SELECT COUNT(*) FROM records WHERE id = ${recordId} AND kind = 'device'`;
    if (recordId === null || !(await corpus.selectNumber(isDevice))) continue;
    const all = await corpus.select<{ id: number; emailHost: number }>(
      sql`SELECT id, email_host_id AS emailHost FROM credentials WHERE record_id = ${recordId}`,
    );
    if (own.length * 2 <= all.filter(({ emailHost }) => emailHost > 0).length) continue;
    deviceIds.push(recordId);
    for (const { id } of all) credentialIds.add(id);
  }
  return { credentialIds: [...credentialIds], deviceIds };
}

/** Only inside `writeCorpus`. */
export async function eraseCredentials(
  corpus: Database,
  { credentialIds, deviceIds }: OwnCredentials,
): Promise<Gone[]> {
  const gone: Gone[] = [];
  for (const ids of chunksOf(credentialIds, ROWS_PER_STEP))
    gone.push(...(await removeCredentials(corpus, sql`credentials WHERE id IN (${ids})`)));
  await lowerSizes(corpus, lossesOf(gone), 'credentials');
  for (const ids of chunksOf(deviceIds, ROWS_PER_STEP))
    await lowerSizes(corpus, lossesOf(await removeRecords(corpus, sql`id IN (${ids})`)), 'records');
  return gone;
}
