import { erase, preview, purgeJob } from '#core/erasure/erase.ts';
import { type Feature, route } from '#http/route.ts';
import { erasePerson, previewErasure } from '#shared/contract/erasure.ts';

export const erasureFeature: Feature = {
  jobs: [purgeJob],
  routes: [
    route(previewErasure, ({ context, input }) => preview(context, input.email)),

    route(erasePerson, async ({ context, input, member }) => {
      const counts = await erase(context, input.email, member);
      await context.queue.enqueue(purgeJob, undefined);
      return { counts };
    }),
  ],
};
