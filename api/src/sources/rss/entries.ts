import { parseFeed } from 'feedsmith';
import { ExplainedError } from '#platform/errors.ts';

/** An item of RSS, Atom or RDF. Its body is HTML. */
export interface Entry {
  id?: string;
  title?: string;
  link?: string;
  body?: string;
  date?: string;
}

export interface Channel {
  title?: string;
  link?: string;
  entries: Entry[];
}

type AtomLinks = { href?: string; rel?: string }[];

const pageOf = (links: AtomLinks = []): string | undefined =>
  links.find(({ rel = 'alternate' }) => rel === 'alternate')?.href;

const MAX_UNCLOSED_TAGS = 1000;
/** The group holds a `<` that starts nothing whole. */
const MARKUP = /<!\[CDATA\[.*?(?:\]\]>|$)|<!--.*?(?:-->|$)|<[^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*>|(<)/gs;

/** From each of them the library may search to the end of the feed. */
function refuseUnclosedTags(xml: string): void {
  let count = 0;
  for (const [, unclosed] of xml.matchAll(MARKUP)) {
    if (unclosed && ++count > MAX_UNCLOSED_TAGS)
      throw new ExplainedError(`the feed has over ${MAX_UNCLOSED_TAGS} tags that are not closed`);
  }
}

function parseWhole(xml: string): ReturnType<typeof parseFeed<string>> {
  if (!/<(\w{1,20}:)?(rss|feed|RDF)[\s>]/.test(xml.slice(0, 20_000)) || /^\s*<(!doctype\s+)?html/i.test(xml))
    throw new ExplainedError('this is not an RSS or Atom feed');
  // The library takes what it can from a document that stops short.
  if (!/<\/(\w{1,20}:)?(rss|feed|RDF)\s*>/.test(xml.slice(-4000))) throw new ExplainedError('the feed is cut off');
  refuseUnclosedTags(xml);
  try {
    return parseFeed<string>(xml);
  } catch {
    throw new ExplainedError('the feed is malformed');
  }
}

export function readChannel(xml: string): Channel {
  const { format, feed } = parseWhole(xml);
  if (format === 'json') throw new ExplainedError('this is not an RSS or Atom feed');
  if (format === 'atom') {
    const entries = (feed.entries ?? []).map((entry) => ({
      id: entry.id,
      title: entry.title?.value,
      link: pageOf(entry.links),
      body: entry.content?.value ?? entry.summary?.value,
      date: entry.published ?? entry.updated,
    }));
    return { title: feed.title?.value, link: pageOf(feed.links), entries };
  }
  const entries = (feed.items ?? []).map((item) => ({
    id: 'guid' in item ? item.guid?.value : undefined,
    title: item.title,
    link: item.link,
    body: item.content?.encoded ?? item.description,
    date: ('pubDate' in item ? item.pubDate : undefined) ?? item.dc?.dates?.[0],
  }));
  return { title: feed.title, link: feed.link, entries };
}
