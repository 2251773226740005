import { withOrganisationLocked } from '#core/access/organisations.ts';
import { nameOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { companiesCoded } from '#core/companies/rows.ts';
import { withInbox } from '#core/findings/inbox.ts';
import { audienceOf } from '#core/intel/restricted.ts';
import { readCursor, toPage } from '#core/paging.ts';
import { invalidField, notFound, Refusal } from '#core/refusal.ts';
import { loadIncidents } from '#core/supply-chain/incidents.ts';
import { type Supplier, suppliers, suppliersOf } from '#core/supply-chain/suppliers.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import {
  addSupplier,
  getSupplier,
  listSuppliers,
  removeSupplier,
  reviewSupplierMatch,
  type SupplierFields,
  updateSupplier,
} from '#shared/contract/suppliers.ts';
import { checkFields, NO_FIELDS, sameAs } from './fields.ts';
import { confirm, dismiss } from './incidents.ts';
import { assessAll, assessOne, compareKeys, hasRisk, isWanted, sortKeysOf } from './present.ts';
import { changeSupplier, checkSoon, createSupplier, fieldsOf, requireRoomFor } from './register.ts';

const findOwn = (db: Database, organisationId: number, id: number): Promise<Supplier> =>
  suppliers(db).findOne({ where: { organisationId, id }, rejectOnEmpty: notFound() });

function accept(given: SupplierFields, others: Supplier[]): SupplierFields {
  const checked = checkFields(given);
  if (checked.problems) throw new Refusal(422, 'invalid_input', { fields: checked.problems });
  const known = others.find(sameAs(checked.fields));
  if (known) throw invalidField('name', 'validation.supplierKnown', { name: known.name });
  return checked.fields;
}

export const supplierRoutes: Route[] = [
  route(listSuppliers, async ({ context, input, member }) => {
    const after = readCursor(input.cursor, 3, 'ASC');
    const { all, reach } = await assessAll(context, member.organisationId, audienceOf(member));
    const wanted = all.filter((supplier) => isWanted(supplier, input));
    const rest = wanted.filter((supplier) => compareKeys(sortKeysOf(supplier), after) > 0);
    const summary = {
      suppliers: all.length,
      atRisk: all.filter((supplier) => hasRisk(supplier, 'at-risk')).length,
      toReview: all.reduce((sum, { toReview }) => sum + toReview, 0),
    };
    return { ...toPage(rest, input.limit, wanted.length, sortKeysOf), summary, reach };
  }),

  route(getSupplier, async ({ context, input: { id }, member }) =>
    assessOne(context, await findOwn(context.db, member.organisationId, id), audienceOf(member)),
  ),

  route(addSupplier, async ({ context, input: { companyCode = null, ...given }, member }) => {
    const { db, corpus } = context;
    const { organisationId } = member;
    const [company] = companyCode ? await companiesCoded(corpus, [companyCode]) : [];
    if (companyCode && !company) throw invalidField('companyCode', 'errors.not_found');
    const { name = '', otherNames: aliases = [], domain, country = '' } = company?.data ?? {};
    const listed = { name, aliases, country, domains: domain ? [domain] : [] };
    const supplier = await withOrganisationLocked(db, organisationId, async () => {
      const others = await suppliersOf(db, organisationId);
      const fields = accept({ ...NO_FIELDS, ...listed, ...given }, others);
      requireRoomFor(others.length + 1);
      await recordActivity(db, member, 'supplierAdded', { name: fields.name });
      return createSupplier(db, organisationId, { ...fields, companyCode });
    });
    await checkSoon(context);
    return assessOne(context, supplier, audienceOf(member));
  }),

  route(updateSupplier, async ({ context, input: { id, ...given }, member }) => {
    const { db } = context;
    const { organisationId } = member;
    const supplier = await withOrganisationLocked(db, organisationId, async () => {
      const own = await findOwn(db, organisationId, id);
      const others = (await suppliersOf(db, organisationId)).filter((other) => other.id !== id);
      await changeSupplier(db, own, accept({ ...fieldsOf(own), ...given }, others));
      await recordActivity(db, member, 'supplierUpdated', { name: own.name });
      return own;
    });
    await checkSoon(context);
    return assessOne(context, supplier, audienceOf(member));
  }),

  route(removeSupplier, ({ context: { db }, input: { id }, member }) =>
    withOrganisationLocked(db, member.organisationId, async () => {
      const supplier = await findOwn(db, member.organisationId, id);
      await supplier.destroy();
      await recordActivity(db, member, 'supplierRemoved', { name: supplier.name });
      return DONE;
    }),
  ),

  route(reviewSupplierMatch, ({ context: { db }, input: { id, findingId, isSupplier }, member }) =>
    withInbox(db, member.organisationId, async () => {
      const { name } = await findOwn(db, member.organisationId, id);
      const incident = (await loadIncidents(db, member.organisationId, id)).find(
        ({ finding }) => finding.id === findingId,
      );
      if (!incident) throw notFound();
      await (isSupplier ? confirm : dismiss)(db, incident, nameOf(member.user));
      const action = isSupplier ? 'supplierMatchConfirmed' : 'supplierMatchDismissed';
      await recordActivity(db, member, action, { name, id: findingId });
      return DONE;
    }),
  ),
];
