import { maskSensitiveText } from '#shared/indicators/mask.ts';
import { looksLikePassword } from '#shared/indicators/secrets.ts';

/** A password never goes in the address, whichever box it was typed in. */
export function isSecret({ type, query }: { type: string; query: string }): boolean {
  return type === 'password' || looksLikePassword(query) || maskSensitiveText(query) !== query;
}
