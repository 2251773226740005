import type { InputFile } from '#platform/files/input-file.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import type { Credential } from '../intel/credential.ts';
import type { Collected } from '../intel/kinds/collected.ts';
import type { LeakClaim } from '../intel/leak-claims.ts';
import type { Original } from '../intel/originals.ts';
import { findLeakClaim } from './leak-claim.ts';
import { sanitise } from './sanitise.ts';

export interface RawContent {
  title?: string;
  text: string;
  /** `file` is absent when the export names an attachment but left it out. */
  attachments?: { name: string; file?: InputFile }[];
  /** As the source states it. Without one, the text is searched for a claim. */
  claim?: LeakClaim;
}

/** The one way from what criminals wrote to what may be stored. */
export async function collect(
  raw: RawContent,
): Promise<{ content: Collected; credentials: Credential[]; originals: Original[] }> {
  const { text, credentials, dataClasses } = sanitise(raw.text);
  const indicators = extractIndicators(text);
  const claim = raw.claim ?? findLeakClaim(text, indicators);
  const content = {
    title: raw.title,
    text,
    indicators,
    dataClasses,
    credentialCount: credentials.length,
    attachments: [],
    claim,
  };
  return { content, credentials, originals: [] };
}
