import type { Database } from '#platform/db/database.ts';
import { type Finding, findings, sightings } from '../findings/findings.ts';
import { type Candidate, fingerprintOf, OWN_CHECK, raiseFindings } from '../findings/raise.ts';
import type { Provenance } from '../intel/datasets.ts';
import { evidenceOf, type Facts } from './evidence.ts';
import { isWhollyRestricted, type UnsavedLookalike } from './lookalikes.ts';
import { rank } from './rank.ts';

/** A lookalike is one finding, whether a feed, a certificate or DNS told of it. */
export function identityOf({ subject, isSample }: UnsavedLookalike): Pick<Candidate, 'kind' | 'identity' | 'dataset'> {
  return { kind: 'lookalike', identity: [subject], dataset: { ...OWN_CHECK, isSample } };
}

export function findingOf(db: Database, lookalike: UnsavedLookalike): Promise<Finding | null> {
  const { organisationId } = lookalike;
  return findings(db).findOne({ where: { organisationId, fingerprint: fingerprintOf(identityOf(lookalike)) } });
}

/** Whether it is likely to be an imitation, and is known to exist. */
export function deservesFinding(lookalike: UnsavedLookalike): boolean {
  const { isIgnored, isListed, isRegistered, hasOwnServers, certificate, servesSite } = lookalike;
  if (isIgnored || !lookalike.isStrong) return false;
  return isListed || (!hasOwnServers && Boolean(isRegistered || servesSite || certificate));
}

/**
 * The lookalike as it is now. Every source has the plain variant, so that one more source is never news;
 * `news` names a change that is.
 */
export function candidatesOf(
  lookalike: UnsavedLookalike,
  news: string | undefined,
  seen: Partial<Pick<Candidate, 'dataset' | 'happenedAt' | 'seenAt'>> = {},
): Candidate[] {
  const { subject, brand, host } = lookalike;
  const { severity, reasons } = rank(lookalike);
  const evidence = evidenceOf(lookalike);
  const facts: Facts = [evidence.registered, evidence.address, evidence.mail].flatMap((each) => each ?? []);
  const candidate = {
    ...identityOf(lookalike),
    severity,
    subject,
    reasons: reasons.map(({ code, value }) => ({
      code,
      value,
      ...(code === 'lookalike-listed' && lookalike.isRestricted && { isRestricted: true }),
    })),
    evidence: {
      site: host ?? subject,
      about: brand,
      title: lookalike.page?.title,
      facts,
      isRestricted: isWhollyRestricted(lookalike) || undefined,
      path: `/dashboard/brand?view=all&query=${encodeURIComponent(subject.slice(0, 200).toWellFormed())}`,
    },
    claimId: null,
    isCurrent: true,
    happenedAt: new Date(),
    seenAt: new Date(),
    ...seen,
  };
  return ['', ...(news ? [news] : [])].map((variant) => ({ ...candidate, variant }));
}

async function firstSourceOf(db: Database, lookalike: UnsavedLookalike): Promise<Provenance | undefined> {
  const finding = await findingOf(db, lookalike);
  if (!finding) return undefined;
  const where = { organisationId: lookalike.organisationId, findingId: finding.id };
  const first = await sightings(db).findOne({ where, order: ['id'] });
  if (!first) return undefined;
  const { name, url, isSample } = first.source;
  return { id: first.datasetId, name, attributionUrl: url, isSample };
}

/**
 * Raises what Ronda saw for itself. A name that only a restricted feed told of stays that feed's, because a source
 * of Ronda's own would let the finding into exports and webhooks.
 */
export async function raiseLookalike(
  db: Database,
  lookalike: UnsavedLookalike,
  { news, isFirstRun = false, listedBy }: { news?: string; isFirstRun?: boolean; listedBy?: Provenance } = {},
): Promise<void> {
  const dataset = isWhollyRestricted(lookalike) && (listedBy ?? (await firstSourceOf(db, lookalike)));
  await raiseFindings(
    db,
    lookalike.organisationId,
    candidatesOf(lookalike, news, dataset ? { dataset } : {}),
    isFirstRun,
  );
}
