import { withOrganisationLocked } from '#core/access/organisations.ts';
import { loadScope } from '#core/access/scope.ts';
import { mayReachProviders, type Provider, providers } from '#core/access/sign-in-providers.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { confirmPassword } from '#http/confirm-password.ts';
import { DONE, type Route, route } from '#http/route.ts';
import { randomToken } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import type { SignOnMode } from '#shared/catalog/single-sign-on.ts';
import { getSignOnSettings, removeProvider, saveProvider, setSignOnMode } from '#shared/contract/single-sign-on.ts';
import { countStep } from './flow.ts';
import { isSafeInTransit } from './guarded-fetch.ts';
import { unlink } from './identities.ts';
import { discover, redirectUriOf } from './openid.ts';
import { problemIn } from './problems.ts';

const modeActions = {
  off: 'singleSignOnOff',
  allowed: 'singleSignOnAllowed',
  required: 'singleSignOnRequired',
} as const;

const findProvider = (db: Database, organisationId: number): Promise<Provider | null> =>
  providers(db).findOne({ where: { organisationId } });

function modeOf({ isEnabled, isRequired }: Provider): SignOnMode {
  if (!isEnabled) return 'off';
  return isRequired ? 'required' : 'allowed';
}

/** People often paste the address of the discovery document. */
function issuerIn(typed: string): string {
  const url = URL.parse(typed.replace(/\/\.well-known\/openid-configuration\/?$/, ''));
  const isBare = url && url.href === url.origin + url.pathname && !url.pathname.includes('/.well-known/');
  if (!isBare || !isSafeInTransit(url) || url.href.length > 500) throw invalidField('issuer', 'validation.issuer');
  return url.href;
}

const isSameClient = (stored: Provider | null, issuer: string, clientId: string): stored is Provider =>
  stored?.clientId === clientId && new URL(stored.issuer).href === new URL(issuer).href;

export const settingsRoutes: Route[] = [
  route(getSignOnSettings, async ({ context, member: { organisationId } }) => {
    const provider = await findProvider(context.db, organisationId);
    return {
      isConnectionOn: await mayReachProviders(context),
      redirectUri: redirectUriOf(context, organisationId),
      signInUrl: `${context.settings.publicUrl}/login?sso=start&organisation=${organisationId}`,
      domains: (await loadScope(context.db, organisationId)).emails.map(({ value }) => value),
      provider: provider && { ...provider.get(), mode: modeOf(provider) },
    };
  }),

  route(saveProvider, async ({ context, input: { clientId, secretMethod, ...input }, member, request }) => {
    const [{ db, vault }, { organisationId }] = [context, member];
    const typedIssuer = issuerIn(input.issuer);
    await confirmPassword(context, member, input.currentPassword);
    const earlier = await findProvider(db, organisationId);
    // Or the stored secret could be read by sending it to an issuer of one's own.
    const keptSecret = isSameClient(earlier, typedIssuer, clientId) ? earlier.clientSecret : undefined;
    const clientSecret = input.clientSecret ? vault.seal(input.clientSecret) : keptSecret;
    if (!clientSecret) throw invalidField('clientSecret', 'validation.required');

    await countStep(context, request);
    const client = { organisationId, issuer: typedIssuer, clientId, clientSecret, secretMethod };
    const configuration = await discover(context, client).catch((error) => {
      throw invalidField('issuer', `errors.${problemIn(error)}`);
    });
    const { issuer } = configuration.serverMetadata();
    const fields = { ...client, issuer, version: randomToken(12), testedAt: null };
    await withOrganisationLocked(db, organisationId, async () => {
      const stored = await findProvider(db, organisationId);
      if (isSameClient(stored, issuer, clientId) && stored.issuer === issuer) await stored.update(fields);
      else {
        // A subject means nothing at another issuer, and some providers give each client different ones.
        await unlink(db, { organisationId }, request.sessionID);
        await providers(db).destroy({ where: { organisationId } });
        await providers(db).create(fields);
      }
      await recordActivity(db, member, 'providerSaved', { issuer, clientId });
    });
    return DONE;
  }),

  route(setSignOnMode, ({ context: { db }, input: { mode }, member }) =>
    withOrganisationLocked(db, member.organisationId, async () => {
      const provider = await findProvider(db, member.organisationId);
      if (!provider) throw notFound();
      if (mode === modeOf(provider)) return DONE;
      const isRelaxed = mode === 'off' || provider.isRequired;
      if (!isRelaxed && !provider.testedAt) throw refuse(409, 'sso_untested');
      await provider.update({ isEnabled: mode !== 'off', isRequired: mode === 'required' });
      await recordActivity(db, member, modeActions[mode]);
      return DONE;
    }),
  ),

  route(removeProvider, ({ context: { db }, member, request }) =>
    withOrganisationLocked(db, member.organisationId, async ({ id: organisationId }) => {
      const provider = await findProvider(db, organisationId);
      if (!provider) throw notFound();
      await unlink(db, { organisationId }, request.sessionID);
      await provider.destroy();
      await recordActivity(db, member, 'providerRemoved', { issuer: provider.issuer });
      return DONE;
    }),
  ),
];
