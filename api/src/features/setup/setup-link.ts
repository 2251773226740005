import { users } from '#core/access/users.ts';
import { refuse } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import { digest, randomToken } from '#platform/crypto/tokens.ts';
import type { Database } from '#platform/db/database.ts';
import { readInstallationValue, takeInstallationValue, writeInstallationValue } from '#platform/db/installation.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';

const STORED_AS = 'set-up token';

async function hasOperator(db: Database): Promise<boolean> {
  return (await users(db).count({ where: { isOperator: true, organisationId: ANY_ORGANISATION } })) > 0;
}

/** A link that replaces any earlier one, or nothing once there is an operator. */
export async function issueSetupLink({ db, settings, vault }: Context): Promise<string | undefined> {
  if (await hasOperator(db)) return undefined;
  // Where several APIs may each print a link, it is the same one, or only the last would work.
  const token = settings.databaseUrl && settings.secretKey ? vault.keyFor(STORED_AS) : randomToken();
  await writeInstallationValue(db, STORED_AS, digest(token));
  // A fragment is never sent to a server, so no proxy logs it.
  return `${settings.publicUrl}/getting-start#token=${token}`;
}

export async function checkSetupToken(db: Database, token: string): Promise<void> {
  if ((await readInstallationValue(db, STORED_AS)) !== digest(token)) throw refuse(403, 'setup_link_invalid');
}

/** Inside the transaction that sets up, so that a failed set-up leaves the link usable. */
export async function spendSetupToken(db: Database, token: string): Promise<void> {
  const isTaken = await takeInstallationValue(db, STORED_AS, digest(token));
  if (!isTaken || (await hasOperator(db))) throw refuse(403, 'setup_link_invalid');
}
