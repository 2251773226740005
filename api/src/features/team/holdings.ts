// What is left behind when a member goes.
import { apiKeys, stateOf } from '#core/access/api-keys.ts';
import type { Member } from '#core/access/member.ts';
import { nameOf, type User } from '#core/access/users.ts';
import { findingEvents } from '#core/findings/events.ts';
import { findings, visibleTo } from '#core/findings/findings.ts';
import { withInbox } from '#core/findings/inbox.ts';
import type { Database } from '#platform/db/database.ts';
import { openStatuses } from '#shared/catalog/findings.ts';

interface Holdings {
  openFindings: number;
  activeKeys: number;
}

export async function loadHoldings(db: Database, organisationId: number): Promise<(user: User) => Holdings> {
  const where = { ...(await visibleTo(db, organisationId)), status: openStatuses };
  const assigned = await findings(db).count({ where, group: ['assignee_id'] });
  const keys = await apiKeys(db).findAll({ where: { organisationId, revokedAt: null } });
  return ({ id }) => ({
    openFindings: assigned.find((row) => row.assignee_id === id)?.count ?? 0,
    activeKeys: keys.filter((key) => key.userId === id && stateOf(key) === 'active').length,
  });
}

/** Open findings go back to nobody, where the team looks for them, and their history says who saw to it. */
export function releaseFindings(
  db: Database,
  manager: Member,
  { id: assigneeId, organisationId }: User,
): Promise<void> {
  const where = { organisationId, assigneeId, status: openStatuses };
  return withInbox(db, organisationId, async () => {
    const open = await findings(db).findAll({ where, attributes: ['id'], raw: true });
    await findings(db).update({ assigneeId: null }, { where });
    const change = { organisationId, type: 'assignee', value: '', actor: nameOf(manager.user) } as const;
    await findingEvents(db).bulkCreate(open.map(({ id }) => ({ ...change, findingId: id })));
  });
}
