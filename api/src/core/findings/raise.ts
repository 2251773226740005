import { digest } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { chunksOf } from '#platform/db/sql.ts';
import { oneLine } from '#platform/files/tidy.ts';
import { DAY } from '#platform/time.ts';
import { openStatuses } from '#shared/catalog/findings.ts';
import { creditOf, type Provenance } from '../intel/datasets.ts';
import { findingEvents } from './events.ts';
import {
  asChanged,
  type Description,
  type Finding,
  type FindingFields,
  findings,
  rankOf,
  sightings,
  worstOf,
} from './findings.ts';
import { withInbox } from './inbox.ts';

export const HISTORICAL_AFTER = 30 * DAY;

/** The source of what Ronda sees for itself, as on a website. */
export const OWN_CHECK: Provenance = { id: 0, name: 'Ronda', attributionUrl: null, isSample: false };

/** A match that a watch proposes. */
export interface Candidate extends Description, Pick<FindingFields, 'kind' | 'happenedAt'> {
  /** What makes two matches the same finding, whichever source they came from. */
  identity: string[];
  /** A new variant of a known finding, such as another password, is news again. */
  variant: string;
  /** It says what all sources say now, so it replaces what the finding says even when it is no worse. */
  isCurrent?: boolean;
  /** Ronda has just seen it for itself, so a finding that was resolved before `seenAt` opens again. */
  isRecheck?: boolean;
  email?: string;
  dataset: Provenance;
  seenAt: Date;
}

type Group = [Candidate, ...Candidate[]];

/** Sample data never merges with real findings, so that removing it leaves them whole. */
export const fingerprintOf = ({ kind, identity, dataset }: Pick<Candidate, 'kind' | 'identity' | 'dataset'>): string =>
  digest(kind, dataset.isSample, identity);

const isHistorical = ({ happenedAt }: Candidate): boolean => Date.now() - happenedAt.getTime() > HISTORICAL_AFTER;

/** Of a group, the most severe describes the finding, and the latest says whether it is news. */
function describe(
  group: Group,
  isFirstRun: boolean,
): Description & Pick<FindingFields, 'happenedAt' | 'isHistorical' | 'pendingNotice'> {
  const latest = group.reduce((a, b) => (b.happenedAt > a.happenedAt ? b : a));
  const pendingNotice = isFirstRun || isHistorical(latest) ? 'summary' : 'new';
  return {
    ...worstOf(group),
    happenedAt: latest.happenedAt,
    isHistorical: isHistorical(latest),
    pendingNotice,
  };
}

/** Resolves to whether a closed finding was opened again. */
async function revisit(finding: Finding, group: Group, knownVariants: string[], isFirstRun: boolean): Promise<boolean> {
  const arriving = worstOf(group);
  const wasClosed = !openStatuses.includes(finding.status);
  const isWorse = rankOf(arriving) < rankOf(finding);
  const isStillThere =
    finding.status === 'resolved' &&
    group.some(({ isRecheck, seenAt }) => isRecheck && seenAt > (finding.closedAt ?? 0));
  // It is back, or whoever closed it did so without knowing that it was this bad.
  const isAllNews = finding.fixedAt !== null || isStillThere || (wasClosed && isWorse);
  const [first, ...others] = group.filter((candidate) => isAllNews || !knownVariants.includes(candidate.variant));
  // Of two that are equally severe, the news is what the reader is about to be told of.
  const description = group[0].isCurrent
    ? arriving
    : worstOf(first ? [first, ...others, finding, arriving] : [finding, arriving]);
  // The claim is always renewed: the one that the finding rested on may have gone while another covers it.
  finding.set({ ...description, claimId: arriving.claimId });
  if (first) {
    const news = describe([first, ...others], isFirstRun);
    finding.set({ status: wasClosed ? 'new' : finding.status, doneSteps: null, closedAt: null, fixedAt: null });
    if (wasClosed) finding.dueOn = null;
    if (finding.pendingNotice !== 'new') finding.pendingNotice = news.pendingNotice;
    if (news.happenedAt > finding.happenedAt)
      finding.set({ happenedAt: news.happenedAt, isHistorical: news.isHistorical });
  } else if (isWorse) finding.pendingNotice ??= 'worse';
  await finding.save();
  return wasClosed && first !== undefined;
}

async function raiseBatch(
  db: Database,
  organisationId: number,
  groups: Map<string, Group>,
  isFirstRun: boolean,
): Promise<void> {
  const where = { organisationId, fingerprint: [...groups.keys()] };

  const known = await findings(db).findAll({ where });
  const earlier = await sightings(db).findAll({
    where: { organisationId, findingId: known.map((finding) => finding.id) },
  });
  const earlierByFinding = Map.groupBy(earlier, (sighting) => sighting.findingId);
  const unseen = new Map(groups);
  for (const finding of known) {
    const group = groups.get(finding.fingerprint) as Group;
    const seenBefore = earlierByFinding.get(finding.id) ?? [];
    const variants = seenBefore.map((sighting) => sighting.variant);
    if (group.some(({ dataset }) => !seenBefore.some(({ datasetId }) => datasetId === dataset.id)))
      finding.set(asChanged());
    if (await revisit(finding, group, variants, isFirstRun))
      await findingEvents(db).create({ organisationId, findingId: finding.id, type: 'reopened', value: '' });
    unseen.delete(finding.fingerprint);
  }
  await findings(db).bulkCreate(
    [...unseen].map(([fingerprint, group]) => ({
      ...describe(group, isFirstRun),
      organisationId,
      fingerprint,
      kind: group[0].kind,
      email: group[0].email,
      status: 'new' as const,
      isSample: group[0].dataset.isSample,
    })),
  );

  const stored = await findings(db).findAll({ where, attributes: ['id', 'fingerprint'], raw: true });
  const seen = stored.flatMap(({ id: findingId, fingerprint }) =>
    // Of several with one dataset and variant the first is kept, so the worst comes first.
    (groups.get(fingerprint) as Group)
      .toSorted((a, b) => rankOf(a) - rankOf(b))
      .map((candidate) => ({
        organisationId,
        findingId,
        datasetId: candidate.dataset.id,
        source: creditOf(candidate.dataset),
        variant: candidate.variant,
        description: worstOf([candidate]),
        isRestricted: Boolean(candidate.evidence.isRestricted),
        seenAt: candidate.seenAt,
      })),
  );
  await sightings(db).bulkCreate(seen, { ignoreDuplicates: true });
}

/**
 * Stores candidates as findings that await a notice, or as sightings of known ones. Call it in the transaction that
 * records how far the watch has got; the next run of the watches sends the notice.
 */
export async function raiseFindings(
  db: Database,
  organisationId: number,
  candidates: Candidate[],
  isFirstRun: boolean,
): Promise<void> {
  if (candidates.length === 0) return;
  const fitted = candidates.map((each) => ({ ...each, subject: oneLine(each.subject) }));
  await withInbox(db, organisationId, async () => {
    for (const groups of chunksOf([...Map.groupBy(fitted, fingerprintOf)] as [string, Group][], 400))
      await raiseBatch(db, organisationId, new Map(groups), isFirstRun);
  });
}
