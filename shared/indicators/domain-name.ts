// Apart from domain.ts, so that a form can check a name without loading the public suffix list.

const ASCII_DOMAIN = /^(?:[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9_])?\.)+[a-z][a-z0-9-]{0,61}[a-z0-9]$/;

/** Lower case and punycode, without a final dot. Undefined for anything but a name of two or more labels. */
export function normaliseDomain(text: string): string | undefined {
  let name = text.trim().toLowerCase();
  if (name.endsWith('.')) name = name.slice(0, -1);
  if (/\P{ASCII}/u.test(name) && !/[\s/\\:@?#%]/.test(name)) name = URL.parse(`http://${name}`)?.hostname ?? '';
  return name.length <= 253 && ASCII_DOMAIN.test(name) ? name : undefined;
}
