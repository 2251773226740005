import type { SealedCredential } from './credential.ts';

/**
 * Sealed credentials as bytes, which pass from the reading thread to the writing one without a copy.
 * A batch held as objects outlives the young generation, and its garbage then takes hundreds of megabytes.
 */
export interface PackedCredentials {
  blocks: ArrayBuffer[];
  /** Rows name these by number, counted from 1, so that the writer looks each up once. Zero is none. */
  hostKeys: Map<string, number>;
  records: Map<string, number>;
}

export type UnpackedCredential = Omit<SealedCredential, 'emailKey' | 'siteKey' | 'record'> &
  Record<'emailHost' | 'siteHost' | 'record', number>;

/** Where each field of a row's head starts. The login, the URL and the secret follow it. */
const AT = {
  fingerprint: 0,
  secretHash: 8,
  emailHost: 16,
  siteHost: 20,
  record: 24,
  loginBytes: 28,
  urlBytes: 32,
  secretBytes: 36,
  secretKind: 40,
};
const HEAD_BYTES = 41;

export const noCredentials = (): PackedCredentials => ({ blocks: [], hostKeys: new Map(), records: new Map() });

function numberOf(names: Map<string, number>, name: string | null | undefined): number {
  if (!name) return 0;
  return names.get(name) ?? names.set(name, names.size + 1).size;
}

const sizeOf = ({ login, url, secret }: SealedCredential): number =>
  HEAD_BYTES + Buffer.byteLength(login) + (url ? Buffer.byteLength(url) : 0) + secret.length;

/** Returns how many bytes they take. */
export function packCredentials(into: PackedCredentials, rows: SealedCredential[]): number {
  const block = new ArrayBuffer(rows.reduce((sum, row) => sum + sizeOf(row), 0));
  const [head, bytes] = [new DataView(block), Buffer.from(block)];
  let end = 0;
  for (const row of rows) {
    const start = end;
    end += HEAD_BYTES;
    const loginBytes = bytes.write(row.login, end);
    end += loginBytes;
    const urlBytes = row.url ? bytes.write(row.url, end) : 0;
    end += urlBytes;
    bytes.set(row.secret, end);
    end += row.secret.length;
    head.setFloat64(start + AT.fingerprint, row.fingerprint);
    head.setFloat64(start + AT.secretHash, row.secretHash);
    head.setUint32(start + AT.emailHost, numberOf(into.hostKeys, row.emailKey));
    head.setUint32(start + AT.siteHost, numberOf(into.hostKeys, row.siteKey));
    head.setUint32(start + AT.record, numberOf(into.records, row.record));
    head.setUint32(start + AT.loginBytes, loginBytes);
    head.setUint32(start + AT.urlBytes, urlBytes);
    head.setUint32(start + AT.secretBytes, row.secret.length);
    head.setUint8(start + AT.secretKind, row.secretKind);
  }
  into.blocks.push(block);
  return block.byteLength;
}

export function unpackCredentials(block: ArrayBuffer): UnpackedCredential[] {
  const [head, bytes] = [new DataView(block), Buffer.from(block)];
  const rows: UnpackedCredential[] = [];
  for (let start = 0; start < bytes.length; ) {
    const urlStart = start + HEAD_BYTES + head.getUint32(start + AT.loginBytes);
    const secretStart = urlStart + head.getUint32(start + AT.urlBytes);
    const secretBytes = head.getUint32(start + AT.secretBytes);
    rows.push({
      login: bytes.toString('utf8', start + HEAD_BYTES, urlStart),
      url: secretStart > urlStart ? bytes.toString('utf8', urlStart, secretStart) : null,
      secret: new Uint8Array(block, secretStart, secretBytes),
      secretKind: head.getUint8(start + AT.secretKind),
      fingerprint: head.getFloat64(start + AT.fingerprint),
      secretHash: head.getFloat64(start + AT.secretHash),
      emailHost: head.getUint32(start + AT.emailHost),
      siteHost: head.getUint32(start + AT.siteHost),
      record: head.getUint32(start + AT.record),
    });
    start = secretStart + secretBytes;
  }
  return rows;
}
