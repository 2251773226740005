import { openApiDocument } from '#http/openapi.ts';
import { type Feature, route } from '#http/route.ts';
import type { Endpoint } from '#shared/contract/endpoint.ts';
import { getHealth, getOpenApi } from '#shared/contract/system.ts';
import { housekeepingJob } from './housekeeping.ts';

export function systemFeature(allEndpoints: () => Endpoint[]): Feature {
  let document: Record<string, unknown> | undefined;
  return {
    jobs: [housekeepingJob],
    routes: [
      route(getHealth, async ({ context }) => {
        await Promise.all([context.db.sequelize.authenticate(), context.corpus.sequelize.authenticate()]);
        return { status: 'ok' } as const;
      }),
      route(getOpenApi, async () => {
        document ??= openApiDocument(allEndpoints());
        return document;
      }),
    ],
  };
}
