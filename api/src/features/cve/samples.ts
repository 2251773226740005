import { daysAgo, STORY_DAYS } from '#core/samples.ts';
import { SAMPLE_FINGERPRINT, watchedProducts } from '#core/watches/products/watched-products.ts';
import type { Feature } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';

export const samples: Feature['samples'] = {
  async load({ db }, { organisationId }) {
    const mailServer = { vendor: 'Teladan', product: 'Surat Server', createdAt: daysAgo(STORY_DAYS) };
    await watchedProducts(db).bulkCreate([{ organisationId, fingerprint: SAMPLE_FINGERPRINT, ...mailServer }], {
      ignoreDuplicates: true,
    });
  },
  async remove({ db }) {
    await watchedProducts(db).destroy({ where: { organisationId: ANY_ORGANISATION, fingerprint: SAMPLE_FINGERPRINT } });
  },
};
