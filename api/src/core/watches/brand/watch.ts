import type { Database } from '#platform/db/database.ts';
import { addEvent, factsFrom } from '../../brand/evidence.ts';
import { type Reported, readReports } from '../../brand/feed-reports.ts';
import { candidatesOf, deservesFinding } from '../../brand/finding.ts';
import { lookalikes, type UnsavedLookalike } from '../../brand/lookalikes.ts';
import { applyProtection, loadProtection } from '../../brand/protection.ts';
import { rank } from '../../brand/rank.ts';
import { withInbox } from '../../findings/inbox.ts';
import type { Candidate } from '../../findings/raise.ts';
import { isRestricted } from '../../intel/restricted.ts';
import type { WatchKind } from '../watches.ts';

type Group = [Reported, ...Reported[]];

/** What a lookalike's new reports change in it. */
function changesBy(group: Group, known: UnsavedLookalike): Partial<UnsavedLookalike> {
  const { brand, resemblance, isStrong } =
    [known, ...group.map(({ lookalike }) => lookalike)].find((each) => each.isStrong && !each.isIgnored) ??
    (known.isIgnored ? group[0].lookalike : known);
  const changes = {
    ...{ brand, resemblance, isStrong, isIgnored: false, isListed: true },
    isRestricted: (known.isRestricted || !known.isListed) && group.every(({ listing }) => isRestricted(listing)),
    lastReportId: Math.max(known.lastReportId, ...group.map(({ listing: [report] }) => report.id)),
  };
  return { ...changes, score: rank({ ...known, ...changes }).score };
}

function candidatesBy(group: Group, known: UnsavedLookalike | undefined): Candidate[] {
  const before = known ?? group[0].lookalike;
  const after = { ...before, ...changesBy(group, before) };
  if (!deservesFinding(after)) return [];
  const news = known && !known.isListed ? `listed:${after.lastReportId}` : undefined;
  return group.flatMap(({ listing: [report, dataset] }) =>
    candidatesOf(after, news, { dataset, happenedAt: new Date(report.firstSeen), seenAt: new Date(report.reportedAt) }),
  );
}

async function saveListed(db: Database, group: Group): Promise<void> {
  const [{ lookalike: found, listing }] = group;
  const { organisationId, fingerprint } = found;
  const lookalike =
    (await lookalikes(db).findOne({ where: { organisationId, fingerprint } })) ?? (await lookalikes(db).create(found));
  const [report, dataset] = listing;
  const firstSeen = new Date(report.firstSeen).toISOString().slice(0, 10);
  if (!lookalike.isListed)
    await addEvent(db, lookalike, 'listed', factsFrom({ source: dataset.name, url: report.data.value, firstSeen }));
  await lookalike.update(changesBy(group, lookalike.get()));
}

/** Tests whatever arrives in a threat feed against the brands. It reads the corpus, and connects nowhere. */
const feedWatch: WatchKind = {
  name: 'brand',
  async dependsOn({ organisationId }, { db }) {
    const { names, domains, allowed } = await loadProtection(db, organisationId);
    return [names, domains.toSorted(), allowed];
  },
  async read({ db, corpus }, { organisationId }, after) {
    // The start is where a changed profile puts it.
    if (after === 0) await applyProtection(db, organisationId);
    const protection = await loadProtection(db, organisationId);
    if (protection.names.length === 0) return { candidates: [], position: after };

    const { reported, position } = await readReports(corpus, protection, after);
    const fingerprint = [...new Set(reported.map(({ lookalike }) => lookalike.fingerprint))];
    const rows = fingerprint.length > 0 ? await lookalikes(db).findAll({ where: { organisationId, fingerprint } }) : [];
    const known = new Map(rows.map((row) => [row.fingerprint, row.get()]));
    const unseen = reported.filter(
      ({ lookalike, listing: [report] }) =>
        report.id > (known.get(lookalike.fingerprint)?.lastReportId ?? 0) ||
        (lookalike.isStrong && !known.get(lookalike.fingerprint)?.isStrong),
    );
    const groups = [...Map.groupBy(unseen, ({ lookalike }) => lookalike.fingerprint).values()] as Group[];
    if (groups.length === 0) return { candidates: [], position };
    return {
      position,
      candidates: groups.flatMap((group) => candidatesBy(group, known.get(group[0].lookalike.fingerprint))),
      save: () =>
        withInbox(db, organisationId, async () => {
          for (const group of groups) await saveListed(db, group);
        }),
    };
  },
};

export const watchKinds: WatchKind[] = [feedWatch];
