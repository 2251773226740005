import {
  createCipheriv,
  createDecipheriv,
  createSecretKey,
  hash,
  hkdfSync,
  type KeyObject,
  randomBytes,
} from 'node:crypto';

const FORMAT = Buffer.of(1);
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const NONCES_PER_DRAW = 1024;

/** Everything that depends on the installation's secret key. */
export class Vault {
  readonly secretKey: string;
  readonly #cipherKey: KeyObject;
  readonly #indexKey: string;
  #nonces = Buffer.alloc(0);

  constructor(secretKey: string) {
    this.secretKey = secretKey;
    this.#cipherKey = createSecretKey(this.keyFor('encryption'), 'base64url');
    this.#indexKey = this.keyFor('index');
  }

  keyFor(purpose: string): string {
    return Buffer.from(hkdfSync('sha256', this.secretKey, 'ronda', purpose, 32)).toString('base64url');
  }

  /** AES-256-GCM, laid out as format byte, nonce, ciphertext, tag. */
  seal(content: string | Uint8Array): Buffer {
    const nonce = this.#nextNonce();
    const cipher = createCipheriv('aes-256-gcm', this.#cipherKey, nonce);
    return Buffer.concat([FORMAT, nonce, cipher.update(content), cipher.final(), cipher.getAuthTag()]);
  }

  open(sealed: Uint8Array): string {
    return this.openBytes(sealed).toString('utf8');
  }

  openBytes(sealed: Uint8Array): Buffer {
    const nonce = sealed.subarray(FORMAT.length, FORMAT.length + NONCE_BYTES);
    const decipher = createDecipheriv('aes-256-gcm', this.#cipherKey, nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    const ciphertext = sealed.subarray(FORMAT.length + NONCE_BYTES, -TAG_BYTES);
    return Buffer.concat([decipher.update(ciphertext), decipher.final()]);
  }

  /**
   * A keyed 128-bit identity for a value that could be guessed, such as a password.
   * Cutting the hash short rules out length extension, at a third of an HMAC's cost.
   */
  blindDigest(purpose: string, value: string): string {
    return hash('sha256', `${this.#indexKey}${purpose}\0${value}`).slice(0, 32);
  }

  /** 52 bits of `blindDigest`, for compact indexes. Values can collide, so readers check them again. */
  blindIndex(purpose: string, value: string): number {
    return Number.parseInt(this.blindDigest(purpose, value).slice(0, 13), 16);
  }

  // One draw for each nonce would double the cost of sealing a password.
  #nextNonce(): Buffer {
    if (this.#nonces.length === 0) this.#nonces = randomBytes(NONCE_BYTES * NONCES_PER_DRAW);
    const nonce = this.#nonces.subarray(0, NONCE_BYTES);
    this.#nonces = this.#nonces.subarray(NONCE_BYTES);
    return nonce;
  }
}
