import type { z } from 'zod';
import { shortMail } from '#core/access/account-mail.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { notFound, refuse } from '#core/refusal.ts';
import { DONE, type Feature, route } from '#http/route.ts';
import { causeIn } from '#platform/causes.ts';
import { isSwitchedOn, writeInstallationValue } from '#platform/db/installation.ts';
import { messageOf } from '#platform/errors.ts';
import { type JobRow, jobs } from '#platform/jobs/job-table.ts';
import { loadMailServer, saveMailServer } from '#platform/mail/mail-server.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import { getInstallation, runJob, sendTestMail, setMailServer, setSwitches } from '#shared/contract/installation.ts';

const JOBS_SHOWN = 200;

/** Never a job's data, which can name an organisation's files. */
function presentJob(
  { id, name, lockedAt, lastRunAt, nextRunAt, failCount, failReason }: JobRow,
  locale: Locale,
): z.input<typeof getInstallation.output>['jobs'][number] {
  const idleState = failCount ? 'failed' : 'waiting';
  return {
    id,
    name,
    state: lockedAt ? 'running' : idleState,
    lastRunAt,
    nextRunAt,
    failReason: failCount ? causeIn(locale, failReason) : null,
  };
}

export const installationFeature: Feature = {
  routes: [
    route(getInstallation, async ({ context, locale }) => {
      const { db, settings } = context;
      const { url, from } = await loadMailServer(context);
      const server = url ? `${new URL(url).protocol}//${new URL(url).host}` : null;
      return {
        maintenance: await isSwitchedOn(db, 'maintenance'),
        signUp: await isSwitchedOn(db, 'signUp'),
        mail: { server, from, isSetByEnvironment: settings.smtpUrl !== undefined },
        jobs: (await jobs(db).findAll({ order: ['id'], limit: JOBS_SHOWN })).map((job) => presentJob(job, locale)),
      };
    }),

    route(setSwitches, async ({ context: { db }, input, member }) => {
      for (const name of ['maintenance', 'signUp'] as const) {
        if (input[name] === undefined) continue;
        await writeInstallationValue(db, name, String(input[name]));
        await recordActivity(db, member, `${name}${input[name] ? 'On' : 'Off'}`);
      }
      return DONE;
    }),

    route(setMailServer, async ({ context, input, member }) => {
      if (context.settings.smtpUrl) throw refuse(409, 'set_by_environment');
      await saveMailServer(context, input);
      await recordActivity(context.db, member, 'mailConfigured', { server: input.url ? new URL(input.url).host : '-' });
      return DONE;
    }),

    route(sendTestMail, async ({ context: { outbox }, member: { user }, locale }) => {
      if (!(await outbox.canSend())) throw refuse(409, 'no_mail_server');
      await outbox.sendNow(user.email, shortMail(user.locale, 'test', '/dashboard')).catch((error) => {
        throw refuse(502, 'mail_failed', { cause: causeIn(locale, messageOf(error)) });
      });
      return DONE;
    }),

    route(runJob, async ({ context: { db }, input: { id }, member }) => {
      const { name } = await jobs(db).findByPk(id, { rejectOnEmpty: notFound() });
      const [moved] = await jobs(db).update({ nextRunAt: new Date() }, { where: { id, lockedAt: null } });
      if (!moved) throw refuse(409, 'in_queue');
      await recordActivity(db, member, 'jobStarted', { name });
      return DONE;
    }),
  ],
};
