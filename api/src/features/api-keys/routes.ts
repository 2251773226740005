import type { z } from 'zod';
import { type ApiKey, apiKeys, issueKey, stateOf } from '#core/access/api-keys.ts';
import { loadKeyHolder } from '#core/access/member.ts';
import { withOrganisationLocked } from '#core/access/organisations.ts';
import { nameOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { newestFirst } from '#core/paging.ts';
import { invalidField, notFound } from '#core/refusal.ts';
import { confirmPassword } from '#http/confirm-password.ts';
import { type Feature, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { DAY, fromNow } from '#platform/time.ts';
import { keyScopes, MAX_LIVE_KEYS } from '#shared/catalog/api-keys.ts';
import { createApiKey, listApiKeys, revokeApiKey } from '#shared/contract/api-keys.ts';

async function present(db: Database, key: ApiKey): Promise<z.input<typeof revokeApiKey.output>> {
  const holder = await loadKeyHolder(db, key, undefined);
  const working = holder && !holder.isDisabled ? holder.permissions : [];
  const { expiresAt = null, lastUsedAt = null, lastUsedFrom = null } = key;
  return {
    ...{ ...key.get(), expiresAt, lastUsedAt, lastUsedFrom },
    state: stateOf(key),
    holder: holder ? nameOf(holder.user) : '',
    idleScopes: key.scopes.filter((scope) => !working.includes(scope)),
  };
}

export const apiKeysFeature: Feature = {
  routes: [
    route(listApiKeys, async ({ context: { db }, input, member: { organisationId } }) => {
      const page = await newestFirst(apiKeys(db), { organisationId }, input);
      return { ...page, items: await Promise.all(page.items.map((key) => present(db, key))) };
    }),

    route(createApiKey, async ({ context, input, member }) => {
      const [{ db }, { organisationId, user, permissions }] = [context, member];
      const { name, requestsPerMinute, expiresInDays } = input;
      const scopes = keyScopes.filter((scope) => input.scopes.includes(scope));
      if (!scopes.every((scope) => permissions.includes(scope)))
        throw invalidField('scopes', 'validation.scopeNotHeld');
      // A key outlives the session that made it.
      await confirmPassword(context, member, input.currentPassword);

      return withOrganisationLocked(db, organisationId, async () => {
        const unrevoked = await apiKeys(db).findAll({ where: { organisationId, revokedAt: null } });
        if (unrevoked.filter((key) => stateOf(key) === 'active').length >= MAX_LIVE_KEYS)
          throw invalidField('name', 'validation.tooMany', { maximum: MAX_LIVE_KEYS });
        const expiresAt = expiresInDays === null ? null : fromNow(expiresInDays * DAY);
        const { key, secret } = await issueKey(db, {
          organisationId,
          userId: user.id,
          name,
          scopes,
          requestsPerMinute,
          expiresAt,
        });
        await recordActivity(db, member, 'apiKeyCreated', { name, scopes: scopes.join(' ') });
        return { ...(await present(db, key)), secret };
      });
    }),

    route(revokeApiKey, ({ context: { db }, input: { id }, member }) =>
      db.transaction(async () => {
        const key = await apiKeys(db).findOne({
          where: { organisationId: member.organisationId, id },
          rejectOnEmpty: notFound(),
        });
        if (!key.revokedAt) {
          await key.update({ revokedAt: new Date() });
          await recordActivity(db, member, 'apiKeyRevoked', { name: key.name });
        }
        return present(db, key);
      }),
    ),
  ],
};
