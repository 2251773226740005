import { recordActivity } from '#core/audit/activity.ts';
import { saveFeed } from '#core/ingest/feeds.ts';
import { hideKeys } from '#core/ingest/hide-keys.ts';
import { loadLookupSettings, lookupServices } from '#core/lookups/services.ts';
import { invalidField } from '#core/refusal.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { type LookupId, listLookups, updateLookup } from '#shared/contract/lookups.ts';

export const operatorRoutes: Route[] = [
  route(listLookups, async ({ context }) => ({
    items: await Promise.all(
      (Object.keys(lookupServices) as LookupId[]).map(async (id) => {
        const service = lookupServices[id];
        const { enabled, url, isSetByEnvironment } = await loadLookupSettings(context, id);
        return { ...service, id, enabled, isSetByEnvironment, url: service.url ? hideKeys(url) : null };
      }),
    ),
  })),

  route(updateLookup, async ({ context: { db, vault }, input: { id, enabled, url, acceptsTerms }, member }) => {
    const service = lookupServices[id];
    if (url !== undefined && !service.url) throw invalidField('url', 'sources.problems.notOffered');
    if (url?.includes('***')) throw invalidField('url', 'sources.problems.hiddenAddress');
    if (enabled && service.hasConditions && !acceptsTerms) throw invalidField('acceptsTerms', 'osint.mustAccept');
    if (url !== undefined) {
      await saveFeed(db, id, { sealedUrl: url === null ? null : vault.seal(url) });
      await recordActivity(db, member, 'feedConfigured', { source: service.title });
    }
    if (enabled !== undefined) {
      await saveFeed(db, id, { enabled });
      await recordActivity(db, member, enabled ? 'feedEnabled' : 'feedDisabled', { source: service.title });
    }
    return DONE;
  }),
];
