import { recordActivity } from '#core/audit/activity.ts';
import { wholeList } from '#core/paging.ts';
import { invalidField, notFound } from '#core/refusal.ts';
import { keysOf, labelOf } from '#core/vulnerabilities/product-names.ts';
import { SAMPLE_FINGERPRINT, watchedProducts } from '#core/watches/products/watched-products.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { digest } from '#platform/crypto/tokens.ts';
import { tidy } from '#platform/files/tidy.ts';
import { listProductWatches, unwatchProduct, watchProduct } from '#shared/contract/cve.ts';

const MAX_WATCHED = 200;

export const watchRoutes: Route[] = [
  route(listProductWatches, async ({ context: { db }, member: { organisationId } }) => {
    const rows = await watchedProducts(db).findAll({ where: { organisationId }, order: ['id'] });
    const items = rows.map((row) => ({ ...row.get(), isSample: row.fingerprint === SAMPLE_FINGERPRINT }));
    return wholeList(items);
  }),

  route(watchProduct, async ({ context: { db, queue }, input, member }) => {
    const { organisationId } = member;
    const [vendor = '', product = ''] = [input.vendor, input.product].map((name) =>
      tidy(name, 100).replace(/\s+/g, ' '),
    );
    const keys = keysOf({ vendor, product });
    if (!keys.some(Boolean)) throw invalidField('product', 'cve.invalid.watchEmpty');
    const where = { organisationId, fingerprint: digest(keys) };
    const known = await watchedProducts(db).findOne({ where });
    if (known) return known;
    if ((await watchedProducts(db).count({ where: { organisationId } })) >= MAX_WATCHED)
      throw invalidField('product', 'cve.invalid.watchLimit', { maximum: MAX_WATCHED });

    await watchedProducts(db).bulkCreate([{ ...where, vendor, product }], { ignoreDuplicates: true });
    await recordActivity(db, member, 'productWatched', { product: labelOf({ vendor, product }) });
    await queue.enqueue(watchJob, undefined);
    return watchedProducts(db).findOne({ where, rejectOnEmpty: notFound() });
  }),

  route(unwatchProduct, async ({ context: { db }, input: { id }, member }) => {
    const where = { organisationId: member.organisationId, id };
    const watched = await watchedProducts(db).findOne({ where, rejectOnEmpty: notFound() });
    await watched.destroy();
    await recordActivity(db, member, 'productUnwatched', { product: labelOf(watched) });
    return DONE;
  }),
];
