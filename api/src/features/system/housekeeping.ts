import { Op } from 'sequelize';
import { oneTimeSecrets } from '#core/access/one-time-secrets.ts';
import { sessions } from '#core/access/sign-ins.ts';
import { deliveries } from '#core/delivery/deliveries.ts';
import { patrolRuns } from '#core/patrols/runs.ts';
import { receipts } from '#core/quota/quota.ts';
import { ownerConsents } from '#core/target-emails.ts';
import { forgetExpiredChallenges } from '#http/bot-check.ts';
import { awaitedFiles } from '#platform/cluster/shared-files.ts';
import type { Context } from '#platform/context.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { removeScratchFiles } from '#platform/files/scratch.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { jobs } from '#platform/jobs/job-table.ts';
import { mails } from '#platform/mail/outbox.ts';
import { DAY, fromNow, HOUR } from '#platform/time.ts';

const olderThan = (age: number): { [Op.lt]: Date } => ({ [Op.lt]: fromNow(-age) });

export const housekeepingJob: JobKind<Context> = {
  name: 'clear what has expired',
  every: HOUR,
  async run({ db, settings }) {
    await sessions(db).destroy({ where: { expires: olderThan(0) } });
    await oneTimeSecrets(db).destroy({ where: { expiresAt: { [Op.lt]: Date.now() } } });
    await forgetExpiredChallenges(db);
    await receipts(db).destroy({ where: { organisationId: ANY_ORGANISATION, createdAt: olderThan(DAY) } });
    await mails(db).destroy({ where: { createdAt: olderThan(30 * DAY) } });
    await deliveries(db).destroy({ where: { organisationId: ANY_ORGANISATION, createdAt: olderThan(30 * DAY) } });
    // Such an address is off the list, and is kept only to limit how often its owner is asked.
    const isForgettable = { state: 'unwanted', [Op.or]: [{ askedAt: null }, { askedAt: olderThan(30 * DAY) }] };
    await ownerConsents(db).destroy({ where: { organisationId: ANY_ORGANISATION, ...isForgettable } });
    await jobs(db).destroy({ where: { nextRunAt: null, lockedAt: null, failedAt: olderThan(30 * DAY) } });
    await patrolRuns(db).destroy({ where: { organisationId: ANY_ORGANISATION, finishedAt: olderThan(90 * DAY) } });
    await removeScratchFiles(settings.dataDir, fromNow(-DAY), await awaitedFiles(db));
  },
};
