import { domainKey } from '../host-keys.ts';
import type { KindDefinition } from '../record-kinds.ts';

/** A host that a threat feed lists. */
export interface Threat {
  host: string;
}

export const threatKind: KindDefinition<Threat> = {
  keepsEarliestTime: true,
  index: ({ host }) => ({ text: [], entries: [['listed', domainKey(host)]] }),
};
