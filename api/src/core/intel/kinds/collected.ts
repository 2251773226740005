import type { FileType } from '#shared/catalog/attachments.ts';
import type { Indicator } from '#shared/indicators/indicator.ts';
import { domainEntries, entryIf, entryOf } from '../index-keys.ts';
import { claimEntries, type LeakClaim } from '../leak-claims.ts';
import type { KindDefinition } from '../record-kinds.ts';

export interface Attachment {
  name: string;
  /** Told by content. Of a file that the export names but left out, by its name. */
  type: FileType;
  size?: number;
  /** Only of a file that is kept as an original; any other's would help to guess what was masked. */
  sha256?: string;
  /** Masked. */
  text?: string;
  wasMasked: boolean;
  gps?: { latitude: number; longitude: number };
}

/** What a page and a message have in common. Every text in it has been masked. */
export interface Collected {
  title?: string;
  text: string;
  /** The text went on past the limit. */
  isCut?: boolean;
  indicators: Indicator[];
  /** Named as Have I Been Pwned names them. */
  dataClasses: string[];
  /** How many credential lines moved to the credential store. */
  credentialCount: number;
  attachments: Attachment[];
  claim?: LeakClaim;
}

export const indexCollected: KindDefinition<Collected>['index'] = ({
  title,
  text,
  indicators,
  attachments,
  claim,
}) => ({
  text: [title, text, claim?.victim, ...attachments.flatMap((file) => [file.name, file.text])],
  entries: [
    ...indicators.map(entryOf),
    ...attachments.flatMap(({ type, gps, sha256 }) => [
      ...entryIf('hash', sha256),
      ...entryIf('file', type),
      ...entryIf('file', gps && 'image-gps'),
    ]),
    ...(claim ? [...claimEntries(claim), ...domainEntries(claim.domains)] : []),
  ],
});
