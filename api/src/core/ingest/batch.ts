import type { Vault } from '#platform/crypto/vault.ts';
import type { RejectedRow } from '#shared/contract/sources.ts';
import { type Credential, sealCredential } from '../intel/credential.ts';
import type { SealedOriginal } from '../intel/originals.ts';
import { noCredentials, type PackedCredentials, packCredentials } from '../intel/packed-credentials.ts';
import { fingerprintOf, type IntelRecord } from '../intel/record-kinds.ts';
import type { Item } from './source.ts';

/** A batch is one transaction. Each kind of thing takes its own share of that. */
const FULL = { records: 500, companies: 50_000, rejections: 50_000, bytes: 8 * 2 ** 20, credentialBytes: 32 * 2 ** 20 };

/**
 * A commit writes out every index page that its batch touched, and hashes scatter over all of them.
 * So a batch grows with the table, until it would take too much memory and keep other writers waiting.
 */
const credentialsPerBatch = (stored: number): number => Math.min(Math.max(stored / 6, 50_000), 200_000);

/** What crosses from the reading thread to the writing one. No password in it is in the clear. */
export interface Batch {
  /** All that was read, for a later run to skip. */
  items: number;
  /** Of what the source yields. */
  accepted: number;
  credentials: PackedCredentials;
  records: IntelRecord[];
  originals: SealedOriginal[];
  rejections: RejectedRow[];
  dataClasses: string[];
  bytesRead: number;
  /** About how many the corpus holds once this batch is in. */
  credentialsStored: number;
  /** From 0, and full at 1. */
  fullness: number;
}

export function emptyBatch({ bytesRead = 0, credentialsStored = 0 }: Partial<Batch> = {}): Batch {
  return {
    items: 0,
    accepted: 0,
    credentials: noCredentials(),
    records: [],
    originals: [],
    rejections: [],
    dataClasses: [],
    bytesRead,
    credentialsStored,
    fullness: 0,
  };
}

function addCredentials(batch: Batch, credentials: Credential[], vault: Vault, record?: string): void {
  if (credentials.length === 0) return;
  const bytes = packCredentials(
    batch.credentials,
    credentials.map((credential) => sealCredential(credential, vault, record)),
  );
  batch.fullness += Math.max(
    credentials.length / credentialsPerBatch(batch.credentialsStored),
    bytes / FULL.credentialBytes,
  );
  batch.credentialsStored += credentials.length;
}

export function addItems(batch: Batch, items: Item[], vault: Vault): void {
  batch.items += items.length;
  addCredentials(
    batch,
    items.filter((item) => 'login' in item),
    vault,
  );
  for (const { credentials = [], originals = [], ...record } of items.filter((item) => 'kind' in item)) {
    batch.records.push(record);
    const share = record.kind === 'company' || record.kind === 'company-link' ? FULL.companies : FULL.records;
    batch.fullness += 1 / share + JSON.stringify(record.data).length / FULL.bytes;
    addCredentials(batch, credentials, vault, fingerprintOf(record));
    for (const { sha256, content } of originals) {
      batch.originals.push({ sha256, sealed: vault.seal(content) });
      batch.fullness += content.length / FULL.bytes;
    }
  }
}

export function addRejections(batch: Batch, rejections: RejectedRow[]): void {
  for (const rejection of rejections) batch.rejections.push(rejection);
  batch.fullness += rejections.length / FULL.rejections;
}
