import { addDomains } from '#core/access/claims.ts';
import { createOrganisation } from '#core/access/organisations.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { hashPassword } from '#platform/crypto/passwords.ts';
import { signedIn } from '#test/client.ts';
import { PASSWORD } from '#test/sandbox.ts';

const email = 'bench@example.com';

/**
 * Adds an organisation, starts `ronda serve` with `flags`, and signs its owner in.
 * `ronda org create` would first raise a finding for every credential of these domains.
 */
export async function serveOrganisation(sandbox, domains, flags = []) {
  {
    await using context = await openContext(readSettings(sandbox.env));
    const owner = { name: 'Bench', email, locale: 'en', isOperator: true, passwordHash: await hashPassword(PASSWORD) };
    const { organisation } = await createOrganisation(context.db, { name: 'Bench', brands: [], owner });
    if (domains.length > 0) await addDomains(context.db, { organisationId: organisation.id }, domains, 'operator');
  }
  const server = await sandbox.serve(flags);
  return { server, call: await signedIn(sandbox.origin, email) };
}
