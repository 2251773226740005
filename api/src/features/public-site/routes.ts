import { recordActivity } from '#core/audit/activity.ts';
import { loadOperatorContact, saveOperatorContact } from '#core/operator-contact.ts';
import { clientOf, rateLimit } from '#http/rate-limit.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { MINUTE } from '#platform/time.ts';
import { getFigures, getOperatorContact, reportError, setOperatorContact } from '#shared/contract/public-site.ts';
import { currentFigures } from './figures.ts';

const reportsByClient = rateLimit('public-site.reports-by-client', 20, 10 * MINUTE);

export const publicSiteFeature: Feature = {
  routes: [
    route(getFigures, ({ context }) => currentFigures(context.corpus)),

    route(reportError, async ({ context, input: { path, status }, request }) => {
      await reportsByClient.spend(context, clientOf(request));
      context.log.warn({ path, status }, 'error screen shown');
      return DONE;
    }),

    route(getOperatorContact, ({ context }) => loadOperatorContact(context.db)),

    route(setOperatorContact, ({ context: { db }, input, member }) =>
      db.transaction(async () => {
        await saveOperatorContact(db, input);
        await recordActivity(db, member, 'publicSiteUpdated', input);
        return DONE;
      }),
    ),
  ],
};
