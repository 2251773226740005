import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { FetchCursor, FetchedFile, FetchTools } from '#core/ingest/feed-definition.ts';
import { ExplainedError } from '#platform/errors.ts';
import { decodeText } from '#platform/files/decode.ts';
import { readJsonArray } from '#platform/files/json-array.ts';
import { DAY, MINUTE } from '#platform/time.ts';
import { fetchYears } from './year-feeds.ts';

export const API_URL = 'https://services.nvd.nist.gov/rest/json/cves/2.0';
const FEEDS_URL = 'https://nvd.nist.gov/feeds/json/cve/2.0/';
const PAGE_SIZE = 2000;
const LONGEST_WINDOW = 120 * DAY;
/** For a clock that runs ahead of NVD's, and changes that show there a little late. */
const OVERLAP = 15 * MINUTE;

const iso = (time: number): string => new Date(time).toISOString();

/** Reads a page to its end, so that one that is cut off or is no page stores nothing. */
async function measurePage(path: string): Promise<{ count: number; total: number }> {
  let [count, total] = [0, Number.NaN];
  async function* watchedText(): AsyncGenerator<string> {
    let recent = '';
    for await (const chunk of decodeText(createReadStream(path))) {
      recent = recent.slice(-64) + chunk;
      if (Number.isNaN(total)) total = Number(/"totalResults"\s{0,9}:\s{0,9}(\d{1,9})\D/.exec(recent)?.[1]);
      yield chunk;
    }
  }
  for await (const items of readJsonArray(watchedText(), 'vulnerabilities')) count += items.length;
  if (Number.isNaN(total)) throw new ExplainedError('the answer has no "totalResults"');
  return { count, total };
}

interface Listing {
  filter: Record<string, string>;
  startIndex: number;
  /** The cursor after a page that is not the last, and after the last. */
  partly(nextIndex: number): FetchCursor;
  wholly: FetchCursor;
}

async function* fetchPages({ url, key, download }: FetchTools, listing: Listing): AsyncGenerator<FetchedFile> {
  let earlierTotal = 0;
  for (let index = listing.startIndex; ; ) {
    const address = new URL(url);
    const query = { ...listing.filter, resultsPerPage: String(PAGE_SIZE), startIndex: String(index) };
    for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
    const file = await download(address.href, key ? { apiKey: key } : {});
    if (!file) throw new ExplainedError('the publisher answered HTTP 304');
    const { count, total } = await measurePage(file.path);
    if (count === 0 && index < total) throw new ExplainedError(`the answer stops at ${index} of ${total} CVEs`);
    // A CVE that changes meanwhile leaves the window, and those after it slide onto pages already read.
    index = total < earlierTotal ? Math.max(index - (earlierTotal - total), 0) : index + count;
    earlierTotal = total;
    yield { path: file.path, cursor: index >= total ? listing.wholly : listing.partly(index) };
    await rm(file.path);
    if (index >= total) return;
  }
}

/** The first load from a mirror that has no year feeds. */
function fetchEverything(tools: FetchTools): AsyncGenerator<FetchedFile> {
  const { startedAt = iso(Date.now()), startIndex = '0' } = tools.cursor;
  return fetchPages(tools, {
    filter: {},
    startIndex: Number(startIndex),
    partly: (nextIndex) => ({ startedAt, startIndex: String(nextIndex) }),
    wholly: { since: startedAt },
  });
}

async function* fetchChanges(tools: FetchTools, since: number): AsyncGenerator<FetchedFile> {
  const now = Date.now();
  for (let start = Math.min(since, now) - OVERLAP; start < now; start += LONGEST_WINDOW) {
    const end = Math.min(start + LONGEST_WINDOW, now);
    const before = iso(Math.max(start, Math.min(since, now)));
    yield* fetchPages(tools, {
      filter: { lastModStartDate: iso(start), lastModEndDate: iso(end) },
      startIndex: 0,
      partly: () => ({ since: before }),
      wholly: { since: iso(end) },
    });
  }
}

export async function* fetchNvd(tools: FetchTools): AsyncGenerator<FetchedFile> {
  const { url, cursor, context } = tools;
  // Whoever points the API at a mirror does not expect the publisher to be asked for the feeds.
  const feeds = context.settings.sources['nvd-feeds']?.url ?? (url === API_URL ? FEEDS_URL : undefined);
  if (cursor.since) yield* fetchChanges(tools, Date.parse(cursor.since));
  else if (feeds) yield* fetchChanges(tools, yield* fetchYears(tools, feeds));
  else yield* fetchEverything(tools);
}
