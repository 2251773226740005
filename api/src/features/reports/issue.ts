import { hash } from 'node:crypto';
import type { Organisation } from '#core/access/organisations.ts';
import { type Actor, recordActivity } from '#core/audit/activity.ts';
import type { Context } from '#platform/context.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { Period, ReportFigures } from '#shared/contract/reports.ts';
import { renderReport } from './document/render.ts';
import { gather } from './figures/gather.ts';
import { listMostSevere } from './figures/listed.ts';
import { type ReportFields, reports } from './reports.ts';

const LISTED = { overdue: 50, found: 50 };

export interface Draft {
  figures: ReportFigures;
  locale: Locale;
  issuedBy: string | null;
  createdAt: Date;
  pdf: Buffer;
}

/** Reads the period once, so that its reports in each language agree. Stores nothing. */
export async function prepareReport(
  context: Context,
  organisation: Organisation,
  period: Period,
  issuedBy: string | null,
): Promise<(locale: Locale) => Promise<Draft>> {
  const createdAt = new Date();
  const material = {
    ...(await gather(context, { organisation }, period)),
    overdue: await listMostSevere(context, organisation, { timing: 'overdue' }, LISTED.overdue),
    found: await listMostSevere(context, organisation, period, LISTED.found),
    ...{ organisation, issuedBy, createdAt },
  };
  const { figures } = material;
  return async (locale) => ({ figures, locale, issuedBy, createdAt, pdf: await renderReport(material, locale) });
}

export function storeReport({ db, vault }: Context, actor: Actor, draft: Draft): Promise<ReportFields> {
  const { figures, pdf, ...issue } = draft;
  return db.transaction(async () => {
    const report = await reports(db).create({
      ...issue,
      ...figures.period,
      organisationId: actor.organisationId,
      hasSamples: figures.hasSamples,
      size: pdf.length,
      sha256: hash('sha256', pdf),
      content: vault.seal(pdf),
    });
    await recordActivity(db, actor, 'reportIssued', { id: report.id, ...figures.period, sha256: report.sha256 });
    return report;
  });
}
