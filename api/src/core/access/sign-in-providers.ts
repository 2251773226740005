import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { SecretMethod } from '#shared/catalog/single-sign-on.ts';
import { domainOfEmail, normaliseEmail } from '#shared/indicators/email.ts';
import { loadConnection } from '../connections.ts';
import { loadScope, verifiedDomainOf } from './scope.ts';
import type { User } from './users.ts';

export interface ProviderFields {
  id: number;
  organisationId: number;
  /** As the provider itself writes it. */
  issuer: string;
  clientId: string;
  /** Encrypted. */
  clientSecret: Uint8Array;
  secretMethod: SecretMethod;
  /** New with each change to the four above, so that an answer to earlier settings counts for nothing. */
  version: string;
  isEnabled: boolean;
  /** Passwords no longer sign members in. */
  isRequired: boolean;
  testedAt: Date | null;
  createdAt: Date;
}
export type Provider = Row<ProviderFields, 'isEnabled' | 'isRequired'>;

/** An organisation's OpenID Connect provider. It has at most one. */
export const providers = organisationTable<Provider>('sign_in_providers', {
  id: column.id(),
  issuer: column.text(),
  clientId: column.text(),
  clientSecret: column.bytes(),
  secretMethod: column.text(),
  version: column.text(),
  isEnabled: column.flag(),
  isRequired: column.flag(),
  testedAt: column.time(),
  createdAt: column.createdAt(),
});

export async function mayReachProviders(context: Context): Promise<boolean> {
  return (await loadConnection(context, 'single-sign-on')).enabled;
}

export async function isAtVerifiedDomain(db: Database, organisationId: number, email: string): Promise<boolean> {
  const address = normaliseEmail(email);
  return Boolean(address && verifiedDomainOf(await loadScope(db, organisationId), domainOfEmail(address)));
}

/** Never someone whom the provider could not sign in, and never the owner, who must be able to mend it. */
export async function mustUseProvider(context: Context, user: User): Promise<boolean> {
  const { organisationId, isOperator, role, email } = user;
  if (isOperator || role === 'owner') return false;
  return (
    (await providers(context.db).count({ where: { organisationId, isEnabled: true, isRequired: true } })) > 0 &&
    (await mayReachProviders(context)) &&
    isAtVerifiedDomain(context.db, organisationId, email)
  );
}
