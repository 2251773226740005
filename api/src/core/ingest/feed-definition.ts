export type FetchCursor = Record<string, string>;

export interface Downloaded {
  path: string;
  header(name: string): string | undefined;
}

export interface FetchTools {
  url: string;
  key: string | undefined;
  /** As this feed last yielded it. */
  cursor: FetchCursor;
  /** Saves the answer to a file, with retries. Resolves to undefined for "304 Not Modified". */
  download(url: string, headers: Record<string, string>): Promise<Downloaded | undefined>;
}

export interface FeedDefinition {
  url: string;
  /** Milliseconds between downloads. */
  interval: number;
  licence: string;
  /** Linked wherever the data is shown. */
  homepage: string;
  /** Yields files to read, each with the cursor to save once it has been stored. */
  fetch(tools: FetchTools): AsyncIterable<{ path: string; cursor: FetchCursor }>;
}

/** Fetches one document, unless the publisher says that it has not changed. */
export const fetchWholeFile: FeedDefinition['fetch'] = async function* ({ url, cursor, download }) {
  const file = await download(url, {
    ...(cursor.etag && { 'if-none-match': cursor.etag }),
    ...(cursor.modified && { 'if-modified-since': cursor.modified }),
  });
  if (file)
    yield {
      path: file.path,
      cursor: { etag: file.header('etag') ?? '', modified: file.header('last-modified') ?? '' },
    };
};
