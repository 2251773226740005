import { hash, verify } from '@node-rs/argon2';

/** Argon2id with the library's defaults: 19 MiB, two passes. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize('NFKC'));
}

/** Takes as long without an account as with one, so timing does not tell who has one. */
export async function isRightPassword(password: string, storedHash: string | null | undefined): Promise<boolean> {
  if (storedHash) return verify(storedHash, password.normalize('NFKC'));
  await hashPassword(password);
  return false;
}
