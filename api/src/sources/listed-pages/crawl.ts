import { loadBlocklist } from '#core/ingest/blocklist.ts';
import type { FetchTools } from '#core/ingest/feed-definition.ts';
import { fetchPage, NotTextError } from '#core/ingest/fetch-page.ts';
import { RefusedError } from '#platform/net/address-guard.ts';
import { fromNow, MINUTE } from '#platform/time.ts';
import { withoutWww } from '#shared/indicators/domain.ts';

const MAX_PAGES = 50;
const TIME_FOR_A_SITE = 10 * MINUTE;
const NOT_A_PAGE =
  /\.(js|css|png|jpe?g|gif|webp|svg|ico|bmp|mp[34]|avi|mkv|webm|pdf|docx?|xlsx?|zip|rar|7z|gz|tar|exe|apk|iso|torrent)$/i;

export interface Site {
  start: URL;
  /** How many links away from the start to go. */
  depth: number;
  isUnderground: boolean;
}

/** Reads `URL [depth=N] [underground]`. */
export function parseSite(entry: string): Site | undefined {
  const [address = '', ...words] = entry.split(/\s+/);
  const start = URL.parse(address);
  if (!start || !/^https?:$/.test(start.protocol) || start.username || start.password) return undefined;
  const site = { start, depth: 0, isUnderground: false };
  for (const word of words.map((each) => each.toLowerCase())) {
    if (word === 'underground') site.isUnderground = true;
    else if (/^depth=[0-3]$/.test(word)) site.depth = Number(word.at(-1));
    else return undefined;
  }
  return site;
}

const withoutFragment = (address: string): string => address.split('#')[0] ?? '';

/** Yields a site's pages, the nearest first, as lines of `documents`. Throws if its first page cannot be had. */
export async function* crawl(site: Site, { context, signal, pace, skip }: FetchTools): AsyncGenerator<string> {
  const isBlocked = await loadBlocklist(context.db);
  const isOnSite = (url: URL): boolean => withoutWww(url.host) === withoutWww(site.start.host);
  const stayOnSite = (url: URL): void => {
    if (!isOnSite(url)) throw new RefusedError(`it redirects to another host, ${url.host}`);
  };
  const deadline = fromNow(TIME_FOR_A_SITE);
  // A loop over a map also visits what is added on the way.
  const depths = new Map([[withoutFragment(site.start.href), 0]]);

  for (const [address, depth] of depths) {
    if (new Date() > deadline) return;
    await pace();
    const page = await fetchPage(context, address, signal, stayOnSite).catch(async (error) => {
      if (depth === 0) throw error;
      if (!(error instanceof NotTextError)) await skip(address, error);
    });
    if (!page) continue;
    const { url, html, text, links } = page;
    yield `${JSON.stringify({ url, ...(html ? { html } : { text }), underground: site.isUnderground })}\n`;

    for (const link of depth < site.depth ? links.map(withoutFragment) : []) {
      if (depths.size === MAX_PAGES) break;
      const next = new URL(link);
      const isWanted = isOnSite(next) && !isBlocked(next) && !NOT_A_PAGE.test(next.pathname);
      if (isWanted && link !== url && !depths.has(link)) depths.set(link, depth + 1);
    }
  }
}
