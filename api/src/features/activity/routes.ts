import { activity } from '#core/audit/activity.ts';
import { newestFirst } from '#core/paging.ts';
import { type Feature, route } from '#http/route.ts';
import { listActivity } from '#shared/contract/activity.ts';

export const activityFeature: Feature = {
  routes: [
    route(listActivity, ({ context, input, member: { organisationId } }) =>
      newestFirst(activity(context.db), { organisationId }, input),
    ),
  ],
};
