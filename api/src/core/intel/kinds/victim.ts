import { domainEntries, entryIf, groupKey, urlKey } from '../index-keys.ts';
import { claimEntries } from '../leak-claims.ts';
import type { KindDefinition } from '../record-kinds.ts';

/** A ransomware group's claim, which nobody has verified. */
export interface Victim {
  victim: string;
  group: string;
  isMasked: boolean;
  domains?: string[];
  description?: string;
  /** A two-letter code, in capitals. */
  country?: string;
  sector?: string;
  /** The post on the group's own site. */
  claimUrl?: string;
}

export const victimKind: KindDefinition<Victim> = {
  keepsEarliestTime: true,
  index: ({ victim, group, domains = [], description, country, sector, claimUrl }) => ({
    text: [victim, group, ...domains, description],
    entries: [
      ['group', groupKey(group)],
      ...domainEntries(domains),
      ...entryIf('url', claimUrl && urlKey(claimUrl)),
      ...claimEntries({ victim, domains, country, sector }),
    ],
  }),
};
