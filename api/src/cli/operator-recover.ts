import { issueLink } from '#core/access/one-time-secrets.ts';
import { endSignIns } from '#core/access/sign-ins.ts';
import { removeTwoFactor } from '#core/access/two-factor.ts';
import { users } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { ExplainedError } from '#platform/errors.ts';
import { print } from './terminal.ts';

export async function recoverOperatorCommand(): Promise<void> {
  await using context = await openContext(readSettings());
  const { db, settings } = context;
  const operator = await users(db).findOne({ where: { isOperator: true, organisationId: ANY_ORGANISATION } });
  if (!operator) throw new ExplainedError('there is no operator yet; start Ronda and open the link that it prints');
  const path = await db.transaction(async () => {
    await operator.update({ failedSignIns: 0, blockedUntil: null });
    await removeTwoFactor(db, operator);
    await endSignIns(db, [operator.id]);
    await recordActivity(db, { organisationId: operator.organisationId }, 'operatorRecovered', {
      email: operator.email,
    });
    return issueLink(db, operator.id, 'password-reset');
  });
  await print(
    `Two-factor is off for ${operator.email}. Set a new password within an hour:\n  ${settings.publicUrl}${path}\n`,
  );
}
