import { refuse } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { Vault } from '#platform/crypto/vault.ts';

// A link carries its address, encrypted, so that asking for one stores nothing here.

type Use = 'report' | 'unsubscribe';

/** A key for each use, so that a link that never expires cannot open a report. */
const vaultFor = (vault: Vault, use: Use): Vault => new Vault(vault.keyFor(`checker ${use} link`));

export function issueToken(context: Context, use: Use, email: string, lifetime?: number): string {
  const content = JSON.stringify([email, lifetime ? Date.now() + lifetime : null]);
  return vaultFor(context.vault, use).seal(content).toString('base64url');
}

function contentOf(vault: Vault, use: Use, token: string): [email: string, expiresAt: number | null] | undefined {
  try {
    return JSON.parse(vaultFor(vault, use).open(Buffer.from(token, 'base64url')));
  } catch {
    return undefined;
  }
}

export function addressOfToken({ vault }: Context, use: Use, token: string): string {
  // A mail that was sent before the key was rotated can still stop the next, and can show nothing.
  const vaults = use === 'unsubscribe' ? [vault, ...vault.earlier] : [vault];
  const [email, expiresAt] = vaults.map((each) => contentOf(each, use, token)).find(Boolean) ?? [];
  if (!email || (expiresAt && expiresAt < Date.now())) throw refuse(403, 'checker_link_invalid');
  return email;
}
