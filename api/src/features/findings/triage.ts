import { mailUser } from '#core/access/account-mail.ts';
import type { Member } from '#core/access/member.ts';
import { nameOf, permissionsOf, type User, users } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { findingEvents } from '#core/findings/events.ts';
import { type Finding, findings } from '#core/findings/findings.ts';
import { withInbox } from '#core/findings/inbox.ts';
import { visibleFor } from '#core/findings/reader.ts';
import { invalidField, notFound } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { checklistOf } from '#shared/catalog/finding-words.ts';
import { type FindingEventType, openStatuses } from '#shared/catalog/findings.ts';
import type { Triage } from '#shared/contract/findings.ts';

type Change = Triage & { step?: { name: string; isDone: boolean } };

/** A finding is given only to someone who can work on it. */
export async function assigneesOf(db: Database, organisationId: number): Promise<User[]> {
  const active = await users(db).findAll({ where: { organisationId, state: 'active' }, order: ['name', 'id'] });
  return active.filter((user) =>
    ['findings.view', 'findings.update'].every((need) => permissionsOf(user).some((held) => held === need)),
  );
}

export async function findOwn(context: Context, member: Member, ids: number[]): Promise<[Finding, ...Finding[]]> {
  const [first, ...others] = await findings(context.db).findAll({
    where: { ...(await visibleFor(context, member)), id: ids },
  });
  if (!first || others.length + 1 < new Set(ids).size) throw notFound();
  return [first, ...others];
}

function tick(finding: Finding, { name, isDone }: NonNullable<Change['step']>): void {
  if (!checklistOf(finding).includes(name)) throw invalidField('step', 'validation.invalidFormat');
  finding.doneSteps = [...(finding.doneSteps ?? []).filter((done) => done !== name), ...(isDone ? [name] : [])];
}

/** Returns what changed, for the finding's history. */
function apply(
  finding: Finding,
  { status, assigneeId, dueOn, step }: Change,
  assignee?: User,
): [FindingEventType, string][] {
  const changed: [FindingEventType, string][] = [];
  if (status && status !== finding.status) {
    const closedAt = openStatuses.includes(status) ? null : (finding.closedAt ?? new Date());
    finding.set({ status, closedAt, fixedAt: status === 'resolved' ? finding.fixedAt : null });
    changed.push(['status', status]);
  }
  if (assigneeId !== undefined && assigneeId !== finding.assigneeId) {
    finding.assigneeId = assigneeId;
    changed.push(['assignee', assignee ? nameOf(assignee) : '']);
  }
  if (dueOn !== undefined && dueOn !== finding.dueOn) {
    finding.dueOn = dueOn;
    changed.push(['due', dueOn ?? '']);
  }
  if (step) tick(finding, step);
  return changed;
}

/** Makes one change to all of these findings, or to none. */
export function triage(
  context: Context,
  member: Member,
  ids: number[],
  change: Change,
): Promise<[Finding, ...Finding[]]> {
  const { db } = context;
  const { organisationId, user } = member;
  return withInbox(db, organisationId, async () => {
    const own = await findOwn(context, member, ids);
    const assignee = (await assigneesOf(db, organisationId)).find(({ id }) => id === change.assigneeId);
    if (change.assigneeId && !assignee) throw invalidField('assigneeId', 'validation.assignee');

    const given = own.filter((finding) => finding.assigneeId !== change.assigneeId).length;
    for (const finding of own) {
      const changed = apply(finding, change, assignee);
      await finding.save();
      await findingEvents(db).bulkCreate(
        changed.map(([type, value]) => ({ organisationId, findingId: finding.id, type, value, actor: nameOf(user) })),
      );
      for (const [type, value] of changed) {
        const { id, status } = finding;
        if (type === 'status') await recordActivity(db, member, 'findingUpdated', { id, status });
        else
          await recordActivity(db, member, type === 'due' ? 'findingScheduled' : 'findingAssigned', {
            id,
            value: value || '–',
          });
      }
    }
    if (assignee && given > 0 && assignee.id !== user.id)
      await mailUser(context, assignee, 'assigned', '/dashboard/findings?assignee=me', {
        count: given,
        email: user.email,
      });
    return own;
  });
}
