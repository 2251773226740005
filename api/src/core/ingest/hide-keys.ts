const HIDDEN = '***';
const KEY_PARAMETER = /key|token|secret|auth|pass|sig|code/i;

const looksLikeKey = (text: string): boolean =>
  /^[\w-]{16,}$/.test(text) && /\d/.test(text) && /[a-z\d]{12}/i.test(text);

function hideInAddress(address: string): string {
  const url = URL.parse(address);
  if (!url) return HIDDEN;
  const path = url.pathname.replace(/[^/]+/g, (segment) => (looksLikeKey(segment) ? HIDDEN : segment));
  const query = url.search.replace(/([?&])([^&=]*=)?([^&]*)/g, (whole, mark, name = '', value) =>
    KEY_PARAMETER.test(name) || looksLikeKey(value) ? mark + name + HIDDEN : whole,
  );
  const user = url.username || url.password ? `${HIDDEN}@` : '';
  const isUnchanged = !user && path === url.pathname && query === url.search;
  return isUnchanged ? address : `${url.protocol}//${user}${url.host}${path}${query}`;
}

/** Hides the feed's key, and whatever could be one in an address: some publishers put it in the path or query. */
export function hideKeys(text: string, key?: string): string {
  const withoutKey = key ? text.replaceAll(key, HIDDEN).replaceAll(encodeURIComponent(key), HIDDEN) : text;
  return withoutKey.replace(/https?:\/\/\S+/gi, hideInAddress);
}
