import { buffer } from 'node:stream/consumers';
import type { Context } from '#platform/context.ts';
import { ExplainedError } from '#platform/errors.ts';
import { decodePage, type HtmlText, htmlText } from '#platform/files/html-text.ts';
import { RefusedError } from '#platform/net/address-guard.ts';
import { MINUTE } from '#platform/time.ts';
import { loadBlocklist } from './blocklist.ts';

const LIMITS = { timeout: MINUTE, maxBytes: 2 * 2 ** 20 };
const TYPES = ['text/html', 'application/xhtml+xml', 'text/plain'];

export class NotTextError extends RefusedError {}

interface FetchedPage extends HtmlText {
  /** After redirects. */
  url: string;
  /** Absent for plain text. */
  html?: string;
}

/**
 * A page's text, not yet masked. Throws when it is blocked, unreachable, too large or not text.
 * Nothing that the page refers to is fetched. `check` may throw to refuse more addresses than the blocklist does.
 */
export async function fetchPage(
  { db, http }: Context,
  address: string,
  signal?: AbortSignal,
  check?: (url: URL) => void,
): Promise<FetchedPage> {
  const isBlocked = await loadBlocklist(db);
  const checkHop = (url: URL): void => {
    if (isBlocked(url)) throw new RefusedError('the address is on the blocklist');
    check?.(url);
  };
  const options = { ...LIMITS, signal, headers: { accept: TYPES.join(', ') }, check: checkHop };
  return http.request(address, options, async ({ url: { href: url }, status, header, body }) => {
    if (status !== 200) throw new ExplainedError(`the site answered HTTP ${status}`);
    const contentType = header('content-type') ?? 'text/html';
    const type = contentType.split(';')[0]?.trim().toLowerCase() ?? '';
    if (!TYPES.includes(type)) throw new NotTextError('it is not a web page or plain text');
    const text = await decodePage(await buffer(body), contentType);
    if (type === 'text/plain') return { url, title: undefined, text, links: [] };
    return { url, html: text, ...htmlText(text, url) };
  });
}
