import type { Context } from '#platform/context.ts';
import type { Vault } from '#platform/crypto/vault.ts';
import type { Database } from '#platform/db/database.ts';
import { chunksOf, type SqlValue, sql } from '#platform/db/sql.ts';
import type { SavedCounts } from './corpus-write.ts';
import { loginHashOf } from './credential.ts';
import { type CountChange, changeCounts } from './credential-counts.ts';
import { familyOf } from './host-keys.ts';
import { type PackedCredentials, unpackCredentials } from './packed-credentials.ts';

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
  readonly #vault: Vault;
  readonly #datasetId: number;
  readonly #hosts = new Map<string, Host>();

  constructor({ corpus, vault }: Context, datasetId: number) {
    this.#corpus = corpus;
    this.#vault = vault;
    this.#datasetId = datasetId;
  }

  /** Only inside `writeCorpus`. It uses the blocks up. */
  async save(batch: PackedCredentials): Promise<SavedCounts> {
    if (batch.blocks.length === 0) return { added: 0, updated: 0 };
    const lastIdBefore = await lastCredentialId(this.#corpus);
    const hosts = await this.#hostsOf([...batch.hostKeys.keys()]);
    const recordIds = await this.#recordIdsOf([...batch.records.keys()]);
    const added = await this.#corpus.insertNew('credentials', COLUMNS, this.#rowsOf(batch.blocks, hosts, recordIds));
    if (added > 0) await this.#tally(lastIdBefore);
    // Frees them now. The collector would let many batches pile up first.
    for (const block of batch.blocks) block.transfer(0);
    return { added, updated: 0 };
  }

  *#rowsOf(blocks: ArrayBuffer[], hosts: Host[], recordIds: (number | null)[]): Generator<SqlValue[]> {
    const arrivedAt = Math.floor(Date.now() / 1000);
    for (const block of blocks) {
      for (const row of unpackCredentials(block)) {
        const email = hosts[row.emailHost] ?? NO_HOST;
        const site = hosts[row.siteHost] ?? NO_HOST;
        const loginHash = loginHashOf(this.#vault, row.login);
        // biome-ignore format: laid out as COLUMNS is
        yield [this.#datasetId, row.login, loginHash, row.fingerprint, row.secret, row.secretHash, row.secretKind, row.url,
          email.id, email.family, site.id, site.family, recordIds[row.record] ?? null, arrivedAt];
      }
    }
  }

  /** In their order, after one that stands for none. */
  async #recordIdsOf(fingerprints: string[]): Promise<(number | null)[]> {
    if (fingerprints.length === 0) return [];
    const rows = await this.#corpus.select<{ id: number; fingerprint: string }>(sql`
      SELECT id, fingerprint FROM records WHERE dataset_id = ${this.#datasetId} AND fingerprint IN (${fingerprints})`);
    const ids = new Map(rows.map(({ id, fingerprint }) => [fingerprint, id]));
    return [null, ...fingerprints.map((fingerprint) => ids.get(fingerprint) ?? null)];
  }

  /** In their order, after one that stands for none. */
  async #hostsOf(hostKeys: string[]): Promise<Host[]> {
    if (this.#hosts.size > MAX_CACHED_HOSTS) this.#hosts.clear();
    const unknown = hostKeys.filter((key) => !this.#hosts.has(key));
    for (const keys of chunksOf(unknown, 500)) {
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
    return [NO_HOST, ...hostKeys.map((key) => this.#hosts.get(key) ?? NO_HOST)];
  }

  async #loadHosts(keys: string[]): Promise<void> {
    const statement = sql`SELECT id, family, host_key AS hostKey FROM hosts WHERE host_key IN (${keys})`;
    for (const { id, family, hostKey } of await this.#corpus.select<Host & { hostKey: string }>(statement))
      this.#hosts.set(hostKey, { id, family });
  }

  async #tally(afterId: number): Promise<void> {
    const corpus = this.#corpus;
    const changes = await corpus.select<CountChange>(sql`
      SELECT email_host_id AS email, site_host_id AS site, ${this.#datasetId} AS datasetId, COUNT(*) AS total
      FROM credentials WHERE id > ${afterId} GROUP BY email_host_id, site_host_id`);
    await changeCounts(corpus, changes);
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
