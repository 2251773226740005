import { digest } from '#platform/crypto/tokens.ts';
import type { Credential } from './credential.ts';
import type { IndexEntry } from './index-keys.ts';
import { breachKind } from './kinds/breach.ts';
import { deviceKind } from './kinds/device.ts';
import { kevKind } from './kinds/kev.ts';
import { messageKind } from './kinds/message.ts';
import { pageKind } from './kinds/page.ts';
import { threatKind } from './kinds/threat.ts';
import { victimKind } from './kinds/victim.ts';
import type { Original } from './originals.ts';

export interface KindDefinition<Data> {
  /** What a record is found by. */
  index(data: Data): { text: (string | undefined)[]; entries: IndexEntry[] };
  /** Seeing it again does not make it recent. */
  keepsEarliestTime?: boolean;
}

const definitions = {
  breach: breachKind,
  device: deviceKind,
  kev: kevKind,
  message: messageKind,
  page: pageKind,
  threat: threatKind,
  victim: victimKind,
};

export type RecordKind = keyof typeof definitions;
export type RecordData = { [Kind in RecordKind]: Parameters<(typeof definitions)[Kind]['index']>[0] };

export const recordKinds: { [Kind in RecordKind]: KindDefinition<RecordData[Kind]> } = definitions;

/** As a parser reads it. */
export interface IntelRecord<Kind extends RecordKind = RecordKind> {
  kind: Kind;
  /** What makes it the same record in a later download. Never a timestamp, and never a secret. */
  identity: string;
  happenedAt: Date;
  /** When the publisher last changed it, if known. An older version never replaces a newer. */
  revisedAt?: Date;
  data: RecordData[Kind];
  /** Those that belong to it, as an infected device's logins do. */
  credentials?: Credential[];
  originals?: Original[];
}

export const fingerprintOf = ({ kind, identity }: Pick<IntelRecord, 'kind' | 'identity'>): string =>
  digest(kind, identity);

export function indexOf<Kind extends RecordKind>(
  kind: Kind,
  data: RecordData[Kind],
): { text: string; entries: IndexEntry[] } {
  const { text, entries } = recordKinds[kind].index(data);
  return { text: text.join('\n'), entries };
}
