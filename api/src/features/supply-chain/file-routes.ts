import { withOrganisationLocked } from '#core/access/organisations.ts';
import { requirePermission } from '#core/access/require-permission.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { audienceOf } from '#core/intel/restricted.ts';
import { suppliersOf } from '#core/supply-chain/suppliers.ts';
import { type Route, route } from '#http/route.ts';
import { translator } from '#platform/i18n.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import { exportSuppliers, getSupplierTemplate, importSuppliers } from '#shared/contract/suppliers.ts';
import { planImport } from './import-plan.ts';
import { assessAll, forExport, isWanted } from './present.ts';
import { changeSupplier, checkSoon, createSupplier, requireRoomFor } from './register.ts';
import { exportRows, readSupplierFile, templateRows } from './spreadsheet.ts';

export const fileRoutes: Route[] = [
  route(getSupplierTemplate, async ({ input: { format }, locale }) =>
    spreadsheetFile('ronda-suppliers-template', format, templateRows(translator(locale))),
  ),

  route(exportSuppliers, async ({ context, input, member, locale }) => {
    requirePermission(member, 'findings.view');
    const wanted = (await assessAll(context, member.organisationId, audienceOf(member))).all.filter((each) =>
      isWanted(each, input),
    );
    await recordActivity(context.db, member, 'suppliersExported', { total: wanted.length });
    const rows = exportRows(await forExport(context, member.organisationId, wanted), translator(locale));
    return spreadsheetFile('ronda-suppliers', input.format, rows);
  }),

  route(importSuppliers, async ({ context, input: { dryRun }, member, locale, request }) => {
    const { db } = context;
    const { organisationId } = member;
    const table = await readSupplierFile(request.file?.path ?? '');
    async function planned(): Promise<ReturnType<typeof planImport>> {
      const result = planImport(table, await suppliersOf(db, organisationId), translator(locale));
      requireRoomFor(result.plan.length);
      return result;
    }
    if (dryRun) return (await planned()).report;

    const report = await withOrganisationLocked(db, organisationId, async () => {
      const { plan, report } = await planned();
      const changes = plan.filter(({ isChanged }) => isChanged);
      for (const { supplier, fields } of changes)
        await (supplier ? changeSupplier(db, supplier, fields) : createSupplier(db, organisationId, fields));
      const added = changes.filter(({ supplier }) => !supplier).length;
      await recordActivity(db, member, 'suppliersImported', { added, updated: changes.length - added });
      return report;
    });
    await checkSoon(context);
    return report;
  }),
];
