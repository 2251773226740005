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

/** Everything that depends on the installation's secret key. Whatever it stores needs a step in core/rotation. */
export class Vault {
  readonly secretKey: string;
  /** Of the keys that were rotated out, oldest first. */
  readonly earlier: Vault[];
  readonly #cipherKey: KeyObject;
  readonly #indexKey: string;
  #nonces = Buffer.alloc(0);

  constructor(secretKey: string, earlierKeys: string[] = []) {
    this.secretKey = secretKey;
    this.earlier = earlierKeys.map((key, index) => new Vault(key, earlierKeys.slice(0, index)));
    this.#cipherKey = createSecretKey(this.keyFor('encryption'), 'base64url');
    this.#indexKey = this.keyFor('index');
  }

  /** Of the installation's first key, for a name that is no secret and must outlast a rotation. */
  get original(): Vault {
    return this.earlier[0] ?? this;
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

  /**
   * For a digest whose value is not kept, so that a rotation cannot make it anew. It is made with the first key, and
   * each later key wraps it: it still recognises its value, and the old keys alone no longer help to guess that.
   */
  lasting(digestWith: (first: Vault) => string): string {
    const previous = this.earlier.at(-1);
    return previous ? this.wrap(previous.lasting(digestWith)) : digestWith(this);
  }

  lastingDigest(purpose: string, value: string): string {
    return this.lasting((first) => first.blindDigest(purpose, value));
  }

  /** Brings a lasting digest over from the previous key. One that has been brought over stays as it is. */
  wrap(digest: string): string {
    const mark = `k${this.earlier.length}.`;
    return digest.startsWith(mark) ? digest : (mark + this.blindDigest('lasting', digest)).slice(0, 32);
  }

  // One draw for each nonce would double the cost of sealing a password.
  #nextNonce(): Buffer {
    if (this.#nonces.length === 0) this.#nonces = randomBytes(NONCE_BYTES * NONCES_PER_DRAW);
    const nonce = this.#nonces.subarray(0, NONCE_BYTES);
    this.#nonces = this.#nonces.subarray(NONCE_BYTES);
    return nonce;
  }
}
