import { normaliseDomain } from './domain-name.ts';

const LOCAL_PART = /^[\p{L}\p{N}_][\p{L}\p{N}.!#$%&'*+=?^_`{}~-]{0,63}$/u;

/** Lower case, with the domain in punycode. Undefined when the text is not one address. */
export function normaliseEmail(text: string): string | undefined {
  const at = text.indexOf('@');
  if (at < 0) return undefined;
  const localPart = text.slice(0, at).trimStart().toLowerCase();
  const domain = normaliseDomain(text.slice(at + 1));
  const isValid = domain && LOCAL_PART.test(localPart) && localPart.length + domain.length < 254;
  return isValid ? `${localPart}@${domain}` : undefined;
}

export function domainOfEmail(email: string): string {
  return email.slice(email.lastIndexOf('@') + 1);
}
