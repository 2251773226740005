import { digest } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { DAY } from '#platform/time.ts';
import { openStatuses } from '#shared/catalog/findings.ts';
import { creditOf, type Dataset } from '../intel/datasets.ts';
import {
  type Description,
  type Finding,
  type FindingFields,
  findings,
  rankOf,
  sightings,
  worstOf,
} from './findings.ts';

const HISTORICAL_AFTER = 30 * DAY;

/** A match that a watch proposes. */
export interface Candidate extends Description, Pick<FindingFields, 'kind' | 'happenedAt'> {
  /** What makes two matches the same finding, whichever source they came from. */
  identity: string[];
  /** A new variant of a known finding, such as another password, is news again. */
  variant: string;
  /** It says what all sources say now, so it replaces what the finding says even when it is no worse. */
  isCurrent?: boolean;
  dataset: Dataset;
  seenAt: Date;
}

type Group = [Candidate, ...Candidate[]];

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

async function revisit(finding: Finding, group: Group, knownVariants: string[], isFirstRun: boolean): Promise<void> {
  const { happenedAt, isHistorical, pendingNotice, ...description } = describe(group, isFirstRun);
  const isWorse = rankOf(description) < rankOf(finding);
  // The claim is always renewed: the one that the finding rested on may have gone while another covers it.
  finding.set(isWorse || group[0].isCurrent ? description : { claimId: description.claimId });
  // Whoever closed it did so without knowing that it was this bad.
  const isAllNews = isWorse && !openStatuses.includes(finding.status);
  const [first, ...others] = group.filter((candidate) => isAllNews || !knownVariants.includes(candidate.variant));
  if (first) {
    const news = describe([first, ...others], isFirstRun);
    if (finding.status !== 'investigating') finding.status = 'new';
    if (finding.pendingNotice !== 'new') finding.pendingNotice = news.pendingNotice;
    if (news.happenedAt > finding.happenedAt)
      finding.set({ happenedAt: news.happenedAt, isHistorical: news.isHistorical });
  }
  await finding.save();
}

/** Stores candidates as findings that await a notice, or as sightings of known ones. Only inside the watch's transaction. */
export async function raiseFindings(
  db: Database,
  organisationId: number,
  candidates: Candidate[],
  isFirstRun: boolean,
): Promise<void> {
  if (candidates.length === 0) return;
  // Sample data never merges with real findings, so that removing it leaves them whole.
  const groups = Map.groupBy(candidates, ({ kind, identity, dataset }) =>
    digest(kind, dataset.isSample, identity),
  ) as Map<string, Group>;
  const where = { organisationId, fingerprint: [...groups.keys()] };

  const known = await findings(db).findAll({ where });
  const earlier = await sightings(db).findAll({
    where: { organisationId, findingId: known.map((finding) => finding.id) },
  });
  const earlierByFinding = Map.groupBy(earlier, (sighting) => sighting.findingId);
  const unseen = new Map(groups);
  for (const finding of known) {
    const variants = (earlierByFinding.get(finding.id) ?? []).map((sighting) => sighting.variant);
    await revisit(finding, groups.get(finding.fingerprint) as Group, variants, isFirstRun);
    unseen.delete(finding.fingerprint);
  }
  await findings(db).bulkCreate(
    [...unseen].map(([fingerprint, group]) => ({
      ...describe(group, isFirstRun),
      organisationId,
      fingerprint,
      kind: group[0].kind,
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
        seenAt: candidate.seenAt,
      })),
  );
  await sightings(db).bulkCreate(seen, { ignoreDuplicates: true });
}
