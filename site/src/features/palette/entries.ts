import type { LucideIcon } from 'lucide-react';
import type { Severity } from '#shared/catalog/findings.ts';

/** A page that the reader may open. */
export interface Place {
  path: string;
  title: string;
  /** The page that it is a part of. */
  within?: string;
  /** Its title in the other language, and what else people call it in both. */
  words: string;
}

export interface Entry {
  path: string;
  title: string;
  icon: LucideIcon;
  note?: string;
  severity?: Severity;
  isSample?: boolean;
}

export interface EntryGroup {
  title: string;
  entries: Entry[];
}
