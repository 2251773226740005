import { openApiDocument } from '#http/openapi.ts';
import { type Feature, route } from '#http/route.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { getHealth, getOpenApi } from '#shared/contract/system.ts';
import { housekeepingJob } from './housekeeping.ts';

export function systemFeature(allEndpoints: () => Endpoint[]): Feature {
  const documents: Partial<Record<Locale, Record<string, unknown>>> = {};
  return {
    jobs: [housekeepingJob],
    routes: [
      route(getHealth, async ({ context }) => {
        await Promise.all([context.db.sequelize.authenticate(), context.corpus.sequelize.authenticate()]);
        return { status: 'ok' } as const;
      }),
      route(getOpenApi, async ({ locale }) => {
        documents[locale] ??= openApiDocument(allEndpoints(), locale);
        return documents[locale];
      }),
    ],
  };
}
