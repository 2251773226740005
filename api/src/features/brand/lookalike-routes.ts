import { Op } from 'sequelize';
import { requirePermission } from '#core/access/require-permission.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { checkLookalike } from '#core/brand/checks/check.ts';
import { brandJob } from '#core/brand/checks/job.ts';
import { track } from '#core/brand/checks/record.ts';
import { lookalikeEvents } from '#core/brand/evidence.ts';
import { lookalikes } from '#core/brand/lookalikes.ts';
import { matcherFor } from '#core/brand/names/match.ts';
import { isExempt, loadProtection } from '#core/brand/protection.ts';
import { audienceOf } from '#core/intel/restricted.ts';
import { oneAtATime } from '#core/one-at-a-time.ts';
import { allForExport, newestFirst } from '#core/paging.ts';
import { invalidField, refuse } from '#core/refusal.ts';
import { isSharedHost } from '#core/threats/shared-hosts.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import { rateLimit } from '#http/rate-limit.ts';
import { type Route, route } from '#http/route.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import { HOUR } from '#platform/time.ts';
import {
  exportLookalikes,
  getLookalike,
  listLookalikeEvents,
  listLookalikes,
  recheckLookalike,
  trackLookalike,
} from '#shared/contract/brand.ts';
import { lookalikeRows } from './export.ts';
import { highestFirst, matching } from './list.ts';
import { findLookalike, loadDetail, present } from './present.ts';
import { readDomain } from './typed-domain.ts';

const MOST_ADDED = 500;
const rechecks = rateLimit('brand.rechecks', 120, HOUR);

export const lookalikeRoutes: Route[] = [
  route(listLookalikes, async ({ context: { db }, input, member }) => {
    const page = await highestFirst(db, matching(db, member, input), audienceOf(member), input);
    return { ...page, items: page.items.map((lookalike) => present(lookalike, audienceOf(member))) };
  }),

  route(exportLookalikes, async ({ context: { db }, input, member, locale }) => {
    requirePermission(member, 'findings.view');
    const found = await allForExport(lookalikes(db), matching(db, member, input));
    const rows = lookalikeRows(found, locale);
    await recordActivity(db, member, 'lookalikesExported', { total: rows.length - 1 });
    return spreadsheetFile('ronda-lookalikes', input.format, rows);
  }),

  route(trackLookalike, async ({ context: { db, queue }, input, member }) => {
    const { organisationId } = member;
    const host = readDomain(input.domain, 'domain');
    const protection = await loadProtection(db, organisationId);
    if (isExempt(protection, host)) throw invalidField('domain', 'validation.brand.exempt');
    if (isSharedHost(host)) throw invalidField('domain', 'validation.brand.shared', { value: host });
    const brand = input.brand || (matcherFor(protection.names)(host)?.brand ?? protection.names[0]?.name);
    if (!brand || !protection.names.some(({ name }) => name === brand))
      throw invalidField('brand', 'validation.brand.unknown');
    if ((await lookalikes(db).count({ where: { organisationId, resemblance: 'manual' } })) >= MOST_ADDED)
      throw invalidField('domain', 'validation.tooMany', { maximum: MOST_ADDED });

    const vouched = { brand, resemblance: 'manual', isStrong: true } as const;
    const lookalike = await track(db, { ...vouched, organisationId, host, origin: 'manual' }, member.user.email);
    await recordActivity(db, member, 'lookalikeAdded', { domain: lookalike.subject });
    await queue.enqueue(brandJob, undefined);
    return present(lookalike, audienceOf(member));
  }),

  route(getLookalike, ({ context, input, member }) => loadDetail(context, member, input.id)),

  route(listLookalikeEvents, async ({ context: { db }, input, member }) => {
    const { id: lookalikeId, organisationId } = await findLookalike(db, member, input.id);
    // An event does not keep its feed's terms. A key has the listings that it may see in the lookalike itself.
    const shown = audienceOf(member).isPassedOn && { type: { [Op.ne]: 'listed' } };
    return newestFirst(lookalikeEvents(db), { organisationId, lookalikeId, ...shown }, input);
  }),

  route(recheckLookalike, async ({ context, input: { id }, member }) => {
    const { organisationId } = member;
    const lookalike = await findLookalike(context.db, member, id);
    if (lookalike.isIgnored || lookalike.isSample) throw refuse(409, 'lookalike_not_checked');
    await rechecks.spend(context, String(organisationId));
    const protection = await loadProtection(context.db, organisationId);
    await oneAtATime(context, ['lookalike', id], () =>
      checkLookalike(context, protection, lookalike, { isAsked: true }),
    );
    await recordActivity(context.db, member, 'lookalikeChecked', { domain: lookalike.subject });
    await context.queue.enqueue(watchJob, undefined);
    return loadDetail(context, member, id);
  }),
];
