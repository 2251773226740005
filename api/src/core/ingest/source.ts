import type { InputFile } from '#platform/files/input-file.ts';
import type { ImportSetting } from '#shared/contract/sources.ts';
import type { Credential } from '../intel/credential.ts';
import type { IntelRecord, RecordKind } from '../intel/record-kinds.ts';
import type { FeedDefinition } from './feed-definition.ts';

export interface Rejection {
  /** The line, or the record's place in its list, counted from 1. Zero stands for the whole file. */
  position: number;
  /** Names a message under `sources.rejections`. It never quotes the row, which may hold a password. */
  reason: string;
  field?: string;
}

export type Item = Credential | IntelRecord;

export interface Parsed<Of extends Item = Item> {
  items: Of[];
  rejections: Rejection[];
  /** The `InputFile` that they came from, by name. */
  file?: string;
  /** What a breach exposed, as far as its columns tell. */
  dataClasses?: string[];
}

export interface ReadOptions {
  /** Of a table: from a field to the name, letter or number of its column. */
  columns?: Record<string, string>;
  /** The pages come from criminal sites on the ordinary web. */
  isUnderground?: boolean;
}

/** One upstream or file format. The same reader serves a download and a file import. */
export interface Source {
  /** The format's name in `ronda import`, and the feed's in `ronda sync`. */
  id: string;
  title: string;
  /** `import.meta.url` of the file that exports this as `source`, for the reading thread to load. */
  module: string;
  /** What its counts are of. A message's credentials, or a stealer log's device, come along uncounted. */
  yields: 'credential' | RecordKind;
  /** Where its credentials show, if that does not depend on a breach date. */
  datasetKind?: 'breach' | 'stealer';
  /** What the operator may say about an import, besides its name. */
  settings?: ImportSetting[];
  /** Its terms forbid passing the data on, so exports leave it out. */
  isRestricted?: boolean;
  /** Streams, and gives the same items in the same order each time. A bad row is a rejection; a bad file throws. */
  read(files: InputFile[], options: ReadOptions): AsyncIterable<Parsed>;
  feed?: FeedDefinition;
}

export type FeedSource = Source & { feed: FeedDefinition };
