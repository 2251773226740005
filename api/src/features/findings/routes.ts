import type { Member } from '#core/access/member.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { type Finding, type FindingCondition, findings, visibleTo } from '#core/findings/findings.ts';
import { type PresentedFinding, withSources } from '#core/findings/present.ts';
import { allForExport, newestFirst } from '#core/paging.ts';
import { notFound } from '#core/refusal.ts';
import { type Feature, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { writeSpreadsheet } from '#platform/spreadsheets/write.ts';
import { openStatuses } from '#shared/catalog/findings.ts';
import {
  exportFindings,
  type FindingFilter,
  getFinding,
  listFindings,
  updateFinding,
} from '#shared/contract/findings.ts';
import { findingRows } from './export.ts';

async function matching(
  db: Database,
  member: Member,
  { status, severity, kind }: FindingFilter,
): Promise<FindingCondition> {
  return {
    ...(await visibleTo(db, member.organisationId)),
    ...(status && { status: status === 'open' ? openStatuses : status }),
    ...(severity && { severity }),
    ...(kind && { kind }),
  };
}

async function findOwn(db: Database, member: Member, id: number): Promise<Finding> {
  return findings(db).findOne({
    where: { ...(await visibleTo(db, member.organisationId)), id },
    rejectOnEmpty: notFound(),
  });
}

async function present(db: Database, finding: Finding): Promise<PresentedFinding> {
  return (await withSources(db, finding.organisationId, [finding]))[0] as PresentedFinding;
}

export const findingsFeature: Feature = {
  routes: [
    route(listFindings, async ({ context: { db }, input, member }) => {
      const page = await newestFirst(findings(db), await matching(db, member, input), input);
      return { ...page, items: await withSources(db, member.organisationId, page.items) };
    }),

    route(getFinding, async ({ context: { db }, input, member }) => present(db, await findOwn(db, member, input.id))),

    route(updateFinding, async ({ context: { db }, input: { id, status }, member }) => {
      const finding = await findOwn(db, member, id);
      await finding.update({ status });
      await recordActivity(db, member, 'findingUpdated', { id, status });
      return present(db, finding);
    }),

    route(exportFindings, async ({ context: { db }, input, member, locale }) => {
      const found = await allForExport(findings(db), await matching(db, member, input));
      const rows = findingRows(await withSources(db, member.organisationId, found), locale);
      await recordActivity(db, member, 'findingsExported', { total: found.length });
      return { name: `ronda-findings.${input.format}`, ...(await writeSpreadsheet(input.format, rows)) };
    }),
  ],
};
