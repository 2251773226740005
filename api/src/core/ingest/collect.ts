import type { InputFile } from '#platform/files/input-file.ts';
import { tidy } from '#platform/files/tidy.ts';
import { domainFromInput } from '#shared/indicators/domain.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import { maskAndClassify } from '#shared/indicators/mask.ts';
import type { Credential } from '../intel/credential.ts';
import type { Collected } from '../intel/kinds/collected.ts';
import type { LeakClaim } from '../intel/leak-claims.ts';
import type { Original } from '../intel/originals.ts';
import { type ReadAttachment, readAttachment } from './attachment.ts';
import { findLeakClaim } from './leak-claim.ts';
import { type Sanitised, sanitise } from './sanitise.ts';
import type { Rejection } from './source.ts';

const MAX_LENGTH = { line: 500, text: 200_000, record: 1_000_000 };
const MAX_COUNT = { indicators: 2000, attachments: 100, links: 5000, domains: 50, credentialsInAGroup: 10_000 };
const MAX_BYTES_OF_ORIGINALS = 50 * 2 ** 20;

export interface RawContent {
  title?: string;
  text: string;
  /** Where its links lead, which the text may not show. */
  links?: string[];
  /** `file` is absent when the export names an attachment but left it out. */
  attachments?: { name: string; file?: InputFile }[];
  /** As the source states it. Without one, the text is searched for a claim. */
  claim?: LeakClaim;
}

export interface Collection {
  content: Collected;
  /** In groups, to be read once and while the attachments are still open. */
  credentials: AsyncIterable<Credential[]>;
  originals: Original[];
  /** What could not be read of the attachments. */
  faults: Omit<Rejection, 'position'>[];
}

/** Nothing is cut before it is masked, since half a credential line is not recognised as one. */
const masked = (raw: string): Sanitised => sanitise(tidy(raw, raw.length));

const withoutEndSpaces = (text: string): string => text.replace(/(?<! ) +$/gm, '');

async function* inGroups(sources: ReadAttachment['credentials'][]): AsyncGenerator<Credential[]> {
  const size = MAX_COUNT.credentialsInAGroup;
  for (const source of sources)
    for await (const all of source)
      for (let start = 0; start < all.length; start += size) yield all.slice(start, start + size);
}

function maskedClaim(claim: LeakClaim, line: (raw?: string) => string | undefined): LeakClaim | undefined {
  const victim = line(claim.victim);
  const domains = claim.domains.slice(0, MAX_COUNT.domains).flatMap((raw) => domainFromInput(line(raw) ?? '') ?? []);
  const country = /^[a-z]{2}$/i.exec(claim.country ?? '')?.[0].toUpperCase();
  return victim ? { victim, domains: [...new Set(domains)], country, sector: line(claim.sector) } : undefined;
}

/** The one way from what criminals wrote to what may be stored. */
export async function collect(raw: RawContent): Promise<Collection> {
  const body = masked(raw.text);
  const texts = [body];
  const line = (text?: string, maskFurther: (text: string) => string = String): string | undefined => {
    if (!text) return undefined;
    const result = masked(text);
    texts.push(result);
    return tidy(maskFurther(result.text).replace(/\s+/g, ' '), MAX_LENGTH.line) || undefined;
  };
  const passwords = body.credentials.map(({ password }) => password);
  const withoutRepeats = (other: string): string => other && maskAndClassify(other, passwords).text;
  const [title, text] = [line(raw.title, withoutRepeats), withoutEndSpaces(tidy(body.text, MAX_LENGTH.text))];
  const statedClaim = raw.claim && maskedClaim(raw.claim, line);

  const { attachments: given = [], links = [] } = raw;
  const [files, originals, faults]: [ReadAttachment[], Original[], Collection['faults']] = [[], [], []];
  let [lengthLeft, bytesLeft] = [MAX_LENGTH.record - text.length, MAX_BYTES_OF_ORIGINALS];
  for (const { name, file } of given.slice(0, MAX_COUNT.attachments)) {
    const { original, ...read } = await readAttachment(
      line(name) ?? 'file',
      file,
      Math.min(lengthLeft, MAX_LENGTH.text),
    );
    files.push(read);
    lengthLeft -= read.attachment.text?.length ?? 0;
    if (read.isPartlyUnread) faults.push({ reason: 'attachment_unread', field: read.attachment.name });
    if (!original || original.content.length > bytesLeft) continue;
    originals.push(original);
    read.attachment.sha256 = original.sha256;
    bytesLeft -= original.content.length;
  }
  if (given.length > MAX_COUNT.attachments) faults.push({ reason: 'too_many_attachments' });

  const attachments = files.map(({ attachment }) => attachment);
  const prose = title ? `${title}\n${text}` : text;
  const targets = links.length > 0 ? withoutRepeats(masked(links.slice(0, MAX_COUNT.links).join('\n')).text) : '';
  const others = [...attachments.map((file) => file.text), targets].filter(Boolean);
  const ownIndicators = extractIndicators(prose);
  const indicators = others.length > 0 ? extractIndicators([prose, ...others].join('\n')) : ownIndicators;
  const credentials = texts.map((each) => each.credentials);
  const content: Collected = {
    title,
    text,
    isCut: body.text.length > MAX_LENGTH.text || undefined,
    indicators: indicators.slice(0, MAX_COUNT.indicators),
    dataClasses: [...new Set([...texts, ...files].flatMap((each) => each.dataClasses))],
    credentialCount: files.reduce((sum, file) => sum + file.credentialCount, credentials.flat().length),
    attachments,
    claim: statedClaim ?? findLeakClaim(prose, ownIndicators),
  };
  return {
    // A copy, because a slice of a long string keeps all of it in memory.
    content: structuredClone(content),
    credentials: inGroups([credentials, ...files.map((file) => file.credentials)]),
    originals,
    faults,
  };
}
