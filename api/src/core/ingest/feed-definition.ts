import type { Context } from '#platform/context.ts';

export type FetchCursor = Record<string, string>;

export interface Downloaded {
  path: string;
  header(name: string): string | undefined;
}

export interface DownloadOptions {
  /** Makes it a POST. */
  body?: string;
  /** For a publisher whose "404 Not Found" means that nothing matched. */
  isMissingEmpty?: boolean;
  /** By default 512 MiB. */
  maxBytes?: number;
  /** Milliseconds, by default ten minutes. */
  timeout?: number;
}

/** Every file that these make stays until the run ends. */
export interface FetchTools {
  /** Empty for a feed that has only targets. */
  url: string;
  key: string | undefined;
  /** The operator's entries, without blank lines and comments. */
  targets: string[];
  /** As this feed last stored it. */
  cursor: FetchCursor;
  signal: AbortSignal;
  /** For a collector that asks about what Ronda watches, or fetches pages. */
  context: Context;
  /** Saves the answer to a file, paced and with retries. Resolves to undefined for "304 Not Modified". */
  download(url: string, headers?: Record<string, string>, options?: DownloadOptions): Promise<Downloaded | undefined>;
  /** Waits out `requestGap`, for a request that is not made by `download`. */
  pace(): Promise<void>;
  /** Resolves to the path of a file that holds the text. */
  save(text: string | AsyncIterable<string>): Promise<string>;
  /**
   * Reports one target, or one part of the feed, as a rejected row. The run fails if all of `targets` were skipped,
   * or, in a feed that has none, if nothing was stored. Throws when the run was stopped or the publisher throttles.
   */
  skip(target: string, error: unknown): Promise<void>;
}

export interface FetchedFile {
  path: string;
  /** Replaces the saved one, once the file has been stored. */
  cursor: FetchCursor;
  /** Names the file in reports; by default the publisher's host. */
  label?: string;
}

export interface FeedDefinition {
  url?: string;
  /** The default address once there is a key. */
  urlWithKey?: string;
  key?: 'required' | 'optional';
  /** A list that the operator keeps, one entry a line. */
  targets?: {
    /** Shown in the empty list. */
    example: string;
    /** Its addresses are shown whole. Otherwise what could be a key is hidden, also from the operator. */
    holdsNoKeys?: boolean;
    isValid(entry: string): boolean;
  };
  /** Milliseconds between downloads. */
  interval: number;
  /** The fastest that the publisher allows, which "sync now" keeps to. */
  shortestInterval?: number;
  /** Milliseconds between the requests of one run. */
  requestGap?: number | ((hasKey: boolean) => number);
  /** What the publisher answers in place of 429. */
  throttledStatuses?: number[];
  /** Its publisher adds seldom or never, so a long quiet is no fault. */
  mayBeQuiet?: boolean;
  /** The run fails if anything was skipped. The rest is still stored. */
  isStrict?: boolean;
  /** Its terms are not for everyone, so set-up leaves it out, as it does a restricted source. */
  hasConditions?: boolean;
  licence: string;
  /** Linked wherever the data is shown. */
  homepage?: string;
  /** Yields files to read. When one cannot be stored, its `yield` throws, so a `catch` can `skip` it. */
  fetch(tools: FetchTools): AsyncGenerator<FetchedFile>;
}

/**
 * Resolves to nothing if the document has not changed, or else also to what the cursor should remember of it.
 * `prefix` keeps several documents apart in one cursor.
 */
export async function downloadIfChanged(
  { cursor, download }: FetchTools,
  address: string,
  prefix = '',
): Promise<(Downloaded & { version: FetchCursor }) | undefined> {
  const [etag, modified] = [`${prefix}etag`, `${prefix}modified`];
  const file = await download(address, {
    ...(cursor[etag] && { 'if-none-match': cursor[etag] }),
    ...(cursor[modified] && { 'if-modified-since': cursor[modified] }),
  });
  return (
    file && { ...file, version: { [etag]: file.header('etag') ?? '', [modified]: file.header('last-modified') ?? '' } }
  );
}

/** Fetches one document, unless the publisher says that it has not changed. */
export const fetchWholeFile: FeedDefinition['fetch'] = async function* (tools) {
  const file = await downloadIfChanged(tools, tools.url);
  if (file) yield { path: file.path, cursor: file.version };
};
