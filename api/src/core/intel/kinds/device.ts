import { ipKey } from '../host-keys.ts';
import { entryIf } from '../index-keys.ts';
import type { KindDefinition } from '../record-kinds.ts';

/** A machine that a stealer ran on. Its record's time is that of the infection. */
export interface Device {
  name?: string;
  userName?: string;
  hardwareId?: string;
  system?: string;
  ip?: string;
  /** A two-letter code, in capitals. */
  country?: string;
  /** Of the malware. */
  family?: string;
  /** False when the log gives no date, and the record has that of its import. */
  isDated: boolean;
  /** Never the cookies themselves. */
  cookieHosts: string[];
}

export const deviceKind: KindDefinition<Device> = {
  keepsEarliestTime: true,
  index: ({ name, userName, hardwareId, system, family, ip, country }) => ({
    text: [name, userName, hardwareId, system, family],
    entries: [...entryIf('ip', ip && ipKey(ip)), ...entryIf('country', country)],
  }),
};
