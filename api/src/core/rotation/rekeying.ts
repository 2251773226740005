import type { Vault } from '#platform/crypto/vault.ts';
import type { Databases } from '#platform/db/open.ts';

/** What a step of a rotation works with. Every step can be cut short, and repeated. */
export interface Rekeying extends Databases {
  from: Vault;
  to: Vault;
  /** For a value that neither key opens. It was lost before, and is left as it is. */
  onUnreadable(place: string): void;
}

export function tryToOpen(vault: Vault, sealed: Uint8Array): Buffer | undefined {
  try {
    return vault.openBytes(sealed);
  } catch {
    return undefined;
  }
}

/** What the old key sealed. Undefined for a value that has been sealed again already, or cannot be read. */
export function openOld({ from, to, onUnreadable }: Rekeying, sealed: Uint8Array, place: string): Buffer | undefined {
  const content = tryToOpen(from, sealed);
  if (!content && !tryToOpen(to, sealed)) onUnreadable(place);
  return content;
}
