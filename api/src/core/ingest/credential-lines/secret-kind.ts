import type { SecretKind } from '#shared/catalog/credentials.ts';

const SHORTEST_HASH = 26;

const shapes: [SecretKind, RegExp][] = [
  ['bcrypt', /^\$2[abxy]?\$\d\d\$[./\w]{50,}$/],
  ['argon2', /^\$argon2(i|d|id)\$/],
  ['md5crypt', /^\$(1|apr1)\$[^$]*\$[./\w]{22}$/],
  ['sha256crypt', /^\$5\$.*\$[./\w]{43}$/],
  ['sha512crypt', /^\$6\$.*\$[./\w]{86}$/],
  ['phpass', /^\$[PHS]\$[./\w]{31,}$/],
  ['pbkdf2', /^\$?pbkdf2[-_:$]/],
  ['mysql', /^\*[\da-f]{40}$/i],
  // A salt may follow the digest.
  ['md5', /^[\da-f]{32}(:|$)/i],
  ['sha1', /^[\da-f]{40}(:|$)/i],
  ['sha256', /^[\da-f]{64}(:|$)/i],
  ['sha512', /^[\da-f]{128}(:|$)/i],
];

/** Told by shape alone, so 32 hex digits read as MD5 even when they are NTLM. */
export function secretKindOf(secret: string): SecretKind {
  if (secret.length < SHORTEST_HASH) return 'plaintext';
  return shapes.find(([, shape]) => shape.test(secret))?.[0] ?? 'plaintext';
}
