import { rm } from 'node:fs/promises';
import { Op } from 'sequelize';
import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import { withOrganisationLocked } from '#core/access/organisations.ts';
import { loadScope } from '#core/access/scope.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { newestFirst } from '#core/paging.ts';
import { allowanceOf } from '#core/quota/limits.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { isOutside, ownerConsents, type TargetEmail, targetEmails } from '#core/target-emails.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import {
  addTargetEmail,
  askOwnerAgain,
  getTargetEmailTemplate,
  importTargetEmails,
  listTargetEmails,
  removeTargetEmails,
  type TargetEmailState,
  updateTargetEmail,
} from '#shared/contract/breach-alert.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import { exposureOf } from './breaches.ts';
import { changeList, slotsTaken } from './change-list.ts';
import { compare, readTargetFile, templateRows } from './import-file.ts';
import { askQueuedOwners, mayAsk, queueOwners } from './owners.ts';

type Presented = z.input<typeof addTargetEmail.output>;

/** An address whose domain has lapsed has never been asked, so it is pending too. */
const statesOfOutsiders: Record<string, TargetEmailState> = {
  confirmed: 'watched',
  withdrawn: 'withdrawn',
  queued: 'queued',
};

async function present(context: Context, organisationId: number, targets: TargetEmail[]): Promise<Presented[]> {
  const { db } = context;
  const emails = targets.map(({ email }) => email);
  const scope = await loadScope(db, organisationId);
  const consents = await ownerConsents(db).findAll({ where: { organisationId, email: emails } });
  const exposures = await exposureOf(context, organisationId, emails);
  return targets.map((target) => {
    const { email, isFormer } = target;
    const answer = consents.find((consent) => consent.email === email)?.state ?? '';
    const state = isFormer ? 'former' : isOutside(scope, email) ? (statesOfOutsiders[answer] ?? 'pending') : 'watched';
    return { ...target.get(), state, breachCount: exposures.get(email)?.breaches.length ?? 0 };
  });
}

const presentOne = async (context: Context, target: TargetEmail): Promise<Presented> =>
  (await present(context, target.organisationId, [target]))[0] as Presented;

const findOwn = (
  db: Database,
  { organisationId }: Member,
  where: { id: number } | { email: string },
): Promise<TargetEmail> => targetEmails(db).findOne({ where: { organisationId, ...where }, rejectOnEmpty: notFound() });

export const targetRoutes: Route[] = [
  route(listTargetEmails, async ({ context, input, member: { organisationId, organisation } }) => {
    const { db } = context;
    const { query, only } = input;
    const chosen =
      only === 'vip'
        ? { isVip: true }
        : only === 'former'
          ? { isFormer: true }
          : only && { kind: only, isFormer: false };
    const where = { organisationId, ...chosen, [Op.and]: query ? [db.anyContains(['name', 'email'], query)] : [] };
    const page = await newestFirst(targetEmails(db), where, input);
    return {
      ...page,
      items: await present(context, organisationId, page.items),
      allowance: await allowanceOf(db, organisation, 'targetEmails'),
    };
  }),

  route(addTargetEmail, ({ context, input, member, locale }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const { db } = context;
      const { name, kind, isVip } = input;
      const email = normaliseEmail(input.email);
      if (!email) throw invalidField('email', 'validation.emailInvalid');
      if (await targetEmails(db).count({ where: { organisationId: organisation.id, email } }))
        throw invalidField('email', 'validation.emailTaken');
      await changeList(context, organisation, { add: [{ email, name, kind, isVip, locale: input.locale ?? locale }] });
      await recordActivity(db, member, 'targetEmailAdded', { email });
      return presentOne(context, await findOwn(db, member, { email }));
    }),
  ),

  route(updateTargetEmail, ({ context, input: { id, ...changes }, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const target = await findOwn(context.db, member, { id });
      await changeList(context, organisation, { update: [[target, changes]] });
      await recordActivity(context.db, member, 'targetEmailUpdated', { email: target.email });
      return presentOne(context, target);
    }),
  ),

  route(removeTargetEmails, ({ context, input, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const remove = await targetEmails(context.db).findAll({
        where: { organisationId: organisation.id, id: input.ids },
      });
      if (remove.length < new Set(input.ids).size) throw notFound();
      await changeList(context, organisation, { remove });
      for (const { email } of remove) await recordActivity(context.db, member, 'targetEmailRemoved', { email });
      return DONE;
    }),
  ),

  route(askOwnerAgain, ({ context, input, member }) =>
    withOrganisationLocked(context.db, member.organisationId, async (organisation) => {
      const { db } = context;
      const target = await findOwn(db, member, input);
      const { organisationId, email } = target;
      if ((await presentOne(context, target)).state !== 'pending') throw refuse(409, 'not_waiting');
      await queueOwners(db, organisationId, [email]);
      const consent = await ownerConsents(db).findOne({ where: { organisationId, email }, rejectOnEmpty: true });
      if (!mayAsk(consent)) throw refuse(429, 'asked_too_often');
      await consent.update({ state: 'queued' });
      await askQueuedOwners(context, organisation);
      await recordActivity(db, member, 'ownerAsked', { email });
      return presentOne(context, target);
    }),
  ),

  route(importTargetEmails, async ({ context, input: { dryRun, consent, kind, replace }, member, locale, request }) => {
    const [{ db }, { organisationId }, path] = [context, member, request.file?.path ?? ''];
    if (!dryRun && !consent) throw invalidField('consent', 'validation.consent');
    const { rows, errors } = await readTargetFile(path, locale).finally(() => rm(path, { force: true }));
    if (!dryRun && replace && errors.length > 0) throw refuse(422, 'mend_before_replacing');

    return withOrganisationLocked(db, organisationId, async (organisation) => {
      const listed = await targetEmails(db).findAll({ where: { organisationId }, order: ['id'] });
      const change = compare(listed, rows, { kind, replace, locale });
      const [scope, allowance] = [
        await loadScope(db, organisationId),
        await allowanceOf(db, organisation, 'targetEmails'),
      ];
      const updated = (isLeaving: boolean): { name: string; email: string }[] =>
        change.update.flatMap(([{ email, name }, changes]) =>
          changes.isFormer === isLeaving ? [{ email, name: changes.name ?? name }] : [],
        );
      const outcome = {
        additions: change.add.map(({ name, email }) => ({ name, email, needsConfirmation: isOutside(scope, email) })),
        changes: updated(false),
        removals: [...updated(true), ...change.remove],
        allowance: { ...allowance, used: allowance.used + slotsTaken(change) },
      };
      if (!dryRun) {
        await changeList(context, organisation, change);
        const counts = {
          added: outcome.additions.length,
          changed: outcome.changes.length,
          removed: outcome.removals.length,
        };
        await recordActivity(db, member, 'targetEmailsImported', counts);
      }
      return { rows, errors, ...outcome };
    });
  }),

  route(getTargetEmailTemplate, async ({ input: { format }, locale }) =>
    spreadsheetFile('ronda-target-emails', format, templateRows(locale)),
  ),
];
