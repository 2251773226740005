/** Stored by position, so add only at the end. */
export const secretKinds = [
  'plaintext',
  'bcrypt',
  'argon2',
  'md5crypt',
  'sha256crypt',
  'sha512crypt',
  'phpass',
  'pbkdf2',
  'mysql',
  'md5',
  'sha1',
  'sha256',
  'sha512',
  // The account was in a breach that exposed no password, or whose source gives none.
  'none',
] as const;
export type SecretKind = (typeof secretKinds)[number];

/** Fixed, so that it does not tell a password's length. */
export const PASSWORD_MASK = '••••••••';

/** Why a leaked credential concerns an organisation. */
export const credentialReasons = [
  'staff-address',
  'own-site',
  'customer-address',
  'plaintext',
  'hashed',
  'no-password',
  'infected-device',
  'target-email',
  'vip',
  'former-employee',
] as const;
