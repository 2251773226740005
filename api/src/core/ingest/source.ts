import type { Credential } from '../intel/credential.ts';
import type { IntelRecord, RecordKind } from '../intel/record-kinds.ts';

export interface Rejection {
  /** The line, or the record's place in its list, counted from 1. */
  position: number;
  /** Names a message under `sources.rejections`. It never quotes the row, which may hold a password. */
  reason: string;
  field?: string;
}

export interface Parsed<Item> {
  items: Item[];
  rejections: Rejection[];
}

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
  /** Yields files to parse, each with the cursor to save once it has been stored. */
  fetch(tools: FetchTools): AsyncIterable<{ path: string; cursor: FetchCursor }>;
}

interface SourceOf<Yields, Item> {
  /** The format's name in `ronda import`, and the feed's in `ronda sync`. */
  id: string;
  title: string;
  /** `import.meta.url` of the file that exports this as `source`, for the reading thread to load. */
  module: string;
  yields: Yields;
  /** Pure and streaming. A bad row is a rejection; a bad file throws. */
  parse(text: AsyncIterable<string>): AsyncIterable<Parsed<Item>>;
  feed?: FeedDefinition;
}

/** One upstream or file format. The same parser serves a download and a file import. */
export type Source = SourceOf<'credential', Credential> | SourceOf<RecordKind, IntelRecord>;
export type FeedSource = Source & { feed: FeedDefinition };
