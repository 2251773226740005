import type { Database } from '#platform/db/database.ts';
import { chunksOf, type SqlValue, sql } from '#platform/db/sql.ts';
import type { SavedCounts } from './corpus-write.ts';
import { type PackedCredentials, type SealedCredential, unpackCredentials } from './credential.ts';
import { familyOf } from './host-keys.ts';

const MAX_CACHED_HOSTS = 200_000;
const NO_HOST = { id: 0, family: null };
const COLUMNS = `dataset_id login login_hash fingerprint secret secret_hash secret_kind url
  email_host_id email_family site_host_id site_family record_id arrived_at`.split(/\s+/);

interface Host {
  id: number;
  family: number | null;
}

/** Appends credentials to one dataset. After a failed `save`, its cache of hosts may be wrong: make another. */
export class CredentialWriter {
  readonly #corpus: Database;
  readonly #datasetId: number;
  readonly #hosts = new Map<string | null, Host>();

  constructor(corpus: Database, datasetId: number) {
    this.#corpus = corpus;
    this.#datasetId = datasetId;
  }

  /** Only inside `writeCorpus`. */
  async save(batch: PackedCredentials[]): Promise<SavedCounts> {
    if (batch.length === 0) return { added: 0, updated: 0 };
    const lastIdBefore = await lastCredentialId(this.#corpus);
    let added = 0;
    for (const group of batch) added += await this.#insert(unpackCredentials(group));
    if (added > 0) await this.#tally(lastIdBefore);
    return { added, updated: 0 };
  }

  async #insert(group: SealedCredential[]): Promise<number> {
    await this.#learnHosts(group);
    const recordIds = await this.#recordIdsOf(group);
    const arrivedAt = Math.floor(Date.now() / 1000);
    const rows = group.map((row): SqlValue[] => {
      const email = this.#hosts.get(row.emailKey) ?? NO_HOST;
      const site = this.#hosts.get(row.siteKey) ?? NO_HOST;
      const secret = Buffer.from(row.secret, 'base64');
      // biome-ignore format: laid out as COLUMNS is
      return [this.#datasetId, row.login, row.loginHash, row.fingerprint, secret, row.secretHash, row.secretKind, row.url,
        email.id, email.family, site.id, site.family, recordIds.get(row.record) ?? null, arrivedAt];
    });
    return this.#corpus.insertNew('credentials', COLUMNS, rows);
  }

  async #recordIdsOf(group: SealedCredential[]): Promise<Map<string | undefined, number>> {
    const fingerprints = [...new Set(group.flatMap((row) => row.record ?? []))];
    if (fingerprints.length === 0) return new Map();
    const rows = await this.#corpus.select<{ id: number; fingerprint: string }>(sql`
      SELECT id, fingerprint FROM records WHERE dataset_id = ${this.#datasetId} AND fingerprint IN (${fingerprints})`);
    return new Map(rows.map(({ id, fingerprint }) => [fingerprint, id]));
  }

  async #learnHosts(group: SealedCredential[]): Promise<void> {
    if (this.#hosts.size > MAX_CACHED_HOSTS) this.#hosts.clear();
    const unknown = new Set<string>();
    for (const { emailKey, siteKey } of group) {
      if (emailKey && !this.#hosts.has(emailKey)) unknown.add(emailKey);
      if (siteKey && !this.#hosts.has(siteKey)) unknown.add(siteKey);
    }
    for (const keys of chunksOf([...unknown], 500)) {
      // Looking first spares MySQL from using up an id for each host that it already has.
      await this.#loadHosts(keys);
      const missing = keys.filter((key) => !this.#hosts.has(key));
      await this.#corpus.insertNew(
        'hosts',
        ['host_key', 'family'],
        missing.map((key) => [key, familyOf(key)]),
      );
      await this.#loadHosts(missing);
    }
  }

  async #loadHosts(keys: string[]): Promise<void> {
    const statement = sql`SELECT id, family, host_key AS hostKey FROM hosts WHERE host_key IN (${keys})`;
    for (const host of await this.#corpus.select<Host & { hostKey: string }>(statement))
      this.#hosts.set(host.hostKey, host);
  }

  async #tally(afterId: number): Promise<void> {
    const corpus = this.#corpus;
    const counts = await corpus.select<{ email: number; site: number; total: number }>(sql`
      SELECT email_host_id AS email, site_host_id AS site, COUNT(*) AS total
      FROM credentials WHERE id > ${afterId} GROUP BY email_host_id, site_host_id`);
    const rows = counts.map(({ email, site, total }) => [email, site, this.#datasetId, total]);
    await corpus.addToCounters('credential_counts', ['email_host_id', 'site_host_id', 'dataset_id'], 'total', rows);
    await corpus.execute(sql`
      UPDATE datasets
      SET first_credential_id = COALESCE(first_credential_id, ${afterId + 1}),
          last_credential_id = ${await lastCredentialId(corpus)}
      WHERE id = ${this.#datasetId}`);
  }
}

export function lastCredentialId(corpus: Database): Promise<number> {
  return corpus.selectNumber(sql`SELECT MAX(id) FROM credentials`);
}
