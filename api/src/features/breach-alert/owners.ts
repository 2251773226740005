// Asking the owner of an outside address, and what follows from the answer.
import { timingSafeEqual } from 'node:crypto';
import { Op } from 'sequelize';
import { shortMail } from '#core/access/account-mail.ts';
import { type Organisation, organisations, withOrganisationLocked } from '#core/access/organisations.ts';
import { loadScope } from '#core/access/scope.ts';
import { refuse } from '#core/refusal.ts';
import { isOutside, type OwnerConsent, ownerConsents, targetEmails } from '#core/target-emails.ts';
import { forgetOutsiders } from '#core/watches/credentials/outsiders.ts';
import type { Context } from '#platform/context.ts';
import type { Vault } from '#platform/crypto/vault.ts';
import type { Database } from '#platform/db/database.ts';
import { chunksOf } from '#platform/db/sql.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import type { JobKind } from '#platform/jobs/job-queue.ts';
import { DAY, fromNow, MINUTE } from '#platform/time.ts';
import { defang } from '#shared/indicators/defang.ts';

const TIME_TO_CONFIRM = 14 * DAY;
const MAILS_A_DAY_FROM_ONE_ORGANISATION = 50;
const MAILS_A_DAY_TO_ONE_ADDRESS = 3;
const ASKS_IN_A_MONTH = 3;

/** Made from the key and not stored, so that a later mail can carry the same link. */
function tokenOf(vault: Vault, { id, organisationId, email }: OwnerConsent): string {
  return `${id}.${vault.blindDigest('owner link', JSON.stringify([id, organisationId, email]))}`;
}

export const ownerPath = (context: Context, consent: OwnerConsent): string =>
  `/confirm-email#token=${tokenOf(context.vault, consent)}`;

/** A link from before the key was rotated can still withdraw an agreement, and can give none. */
export async function consentOfLink({ db, vault }: Context, token: string, agrees = false): Promise<OwnerConsent> {
  const id = Number(/^\d{1,15}(?=\.)/.exec(token)?.[0] ?? 0);
  const consent = await ownerConsents(db).findOne({ where: { id, organisationId: ANY_ORGANISATION } });
  if (!consent) throw refuse(403, 'link_invalid');
  const isAnswered = consent.state === 'confirmed' || consent.state === 'withdrawn';
  const given = Buffer.from(token);
  const isRight = (each: Vault): boolean => {
    const right = Buffer.from(tokenOf(each, consent));
    return given.length === right.length && timingSafeEqual(given, right);
  };
  if (!isRight(vault) && !(isAnswered && !agrees && vault.earlier.some(isRight))) throw refuse(403, 'link_invalid');
  return consent;
}

export function stateForOwner({ state, askedAt }: OwnerConsent): 'pending' | 'expired' | 'confirmed' | 'withdrawn' {
  if (state === 'confirmed' || state === 'withdrawn') return state;
  return state !== 'unwanted' && askedAt && askedAt > fromNow(-TIME_TO_CONFIRM) ? 'pending' : 'expired';
}

const askedWithin = ({ askedAt }: OwnerConsent, time: number): boolean => askedAt !== null && askedAt > fromNow(-time);

export const mayAsk = (consent: OwnerConsent): boolean =>
  !askedWithin(consent, consent.timesAsked >= ASKS_IN_A_MONTH ? 30 * DAY : DAY);

/** Puts these addresses in line to be asked. Whoever has answered, or has a link that still works, is not asked again. */
export async function queueOwners(db: Database, organisationId: number, emails: string[]): Promise<void> {
  for (const email of chunksOf(emails, 500)) {
    const rows = email.map((each) => ({ organisationId, email: each, state: 'queued' as const }));
    await ownerConsents(db).bulkCreate(rows, { ignoreDuplicates: true });
    await ownerConsents(db).update({ state: 'queued' }, { where: { organisationId, email, state: 'unwanted' } });
  }
}

/** For addresses that leave the list. A refusal is remembered, and an agreement is not. */
export async function releaseOwners(db: Database, organisationId: number, emails: string[]): Promise<void> {
  if (emails.length === 0) return;
  for (const email of chunksOf(emails, 500))
    await ownerConsents(db).update(
      { state: 'unwanted' },
      { where: { organisationId, email, state: { [Op.ne]: 'withdrawn' } } },
    );
  await forgetOutsiders(db, organisationId, emails);
}

/** A list is often added before its domain is verified. Those still in line then have nothing to confirm. */
async function excuseInsiders(db: Database, organisationId: number): Promise<void> {
  const scope = await loadScope(db, organisationId);
  const where = { organisationId, state: 'queued' };
  const queued = await ownerConsents(db).findAll({ where, attributes: ['id', 'email'], raw: true });
  const inside = queued.filter(({ email }) => !isOutside(scope, email)).map(({ id }) => id);
  for (const id of chunksOf(inside, 500))
    await ownerConsents(db).update({ state: 'unwanted' }, { where: { ...where, id } });
}

/** Mails those in line, as far as today's limits allow. Only inside `withOrganisationLocked`. */
export async function askQueuedOwners(context: Context, { id: organisationId, name }: Organisation): Promise<void> {
  const { db, outbox } = context;
  const askedAt = { [Op.gt]: fromNow(-DAY) };
  let room =
    MAILS_A_DAY_FROM_ONE_ORGANISATION - (await ownerConsents(db).count({ where: { organisationId, askedAt } }));
  if (room <= 0) return;
  await excuseInsiders(db, organisationId);
  for (const consent of await ownerConsents(db).findAll({
    where: { organisationId, state: 'queued' },
    order: ['id'],
    limit: 500,
  })) {
    const { email } = consent;
    if (room === 0) return;
    if (!mayAsk(consent)) continue;
    const target = await targetEmails(db).findOne({ where: { organisationId, email } });
    const askedToday = await ownerConsents(db).count({ where: { organisationId: ANY_ORGANISATION, email, askedAt } });
    if (!target || askedToday >= MAILS_A_DAY_TO_ONE_ADDRESS) continue;
    room--;
    const timesAsked = askedWithin(consent, 30 * DAY) ? consent.timesAsked + 1 : 1;
    await consent.update({ state: 'pending', askedAt: new Date(), timesAsked });
    const mail = shortMail(target.locale, 'confirm-target', ownerPath(context, consent), {
      organisation: defang(name),
    });
    await outbox.queue({ organisationId, kind: 'confirm-target', recipient: email }, mail);
  }
}

export const askOwnersJob: JobKind<Context> = {
  name: 'ask owners',
  every: 10 * MINUTE,
  async run(context) {
    const { db } = context;
    const queued = await ownerConsents(db).count({
      where: { organisationId: ANY_ORGANISATION, state: 'queued' },
      group: ['organisationId'],
    });
    const id = queued.map(({ organisationId }) => Number(organisationId));
    for (const organisation of await organisations(db).findAll({ where: { id, isSuspended: false } }))
      await withOrganisationLocked(db, organisation.id, () => askQueuedOwners(context, organisation));
  },
};
