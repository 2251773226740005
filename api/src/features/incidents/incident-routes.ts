import { Op } from 'sequelize';
import { nameOf } from '#core/access/users.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { findings } from '#core/findings/findings.ts';
import { withInbox } from '#core/findings/inbox.ts';
import { presentFor } from '#core/findings/reader.ts';
import { runningDeadlines, withDeadlines } from '#core/incidents/deadlines.ts';
import { incidentNotices, incidents } from '#core/incidents/incidents.ts';
import { loadProfile } from '#core/incidents/profile.ts';
import { newestFirst } from '#core/paging.ts';
import { refuse } from '#core/refusal.ts';
import { DONE, type Route, route } from '#http/route.ts';
import {
  confirmIncident,
  deleteIncident,
  getIncident,
  linkIncidentFindings,
  listIncidentFindings,
  listIncidents,
  listRunningDeadlines,
  saveIncidentAccount,
  updateIncident,
} from '#shared/contract/incidents.ts';
import { loadDossier } from './dossier.ts';
import { changeIncident, openIncident } from './lifecycle.ts';
import { chosenFindings, findingsOf, link, links, seenAmong } from './linked-findings.ts';
import { pastMoment } from './moments.ts';
import { ownIncident, partOf, withIncident } from './own-incident.ts';
import { presentIncident } from './present.ts';
import { presentText, saveText } from './texts.ts';
import { recordChange } from './timeline.ts';

export const incidentRoutes: Route[] = [
  route(listIncidents, async ({ context, input: { status, findingId, ...paging }, member }) => {
    const [{ db }, { organisationId }] = [context, member];
    const idsHolding = async (id: number): Promise<number[]> => {
      const shown = (await seenAmong(context, member, [id])).shown.map((finding) => finding.id);
      return (await links(db).findAll({ where: { organisationId, findingId: shown } })).map((each) => each.incidentId);
    };
    const where = {
      organisationId,
      ...(status && { status: status === 'active' ? { [Op.ne]: 'closed' } : status }),
      ...(findingId && { [Op.and]: { id: await idsHolding(findingId) } }),
    };
    const page = await newestFirst(incidents(db), where, paging);
    return { ...page, items: await withDeadlines(db, organisationId, page.items) };
  }),

  route(listRunningDeadlines, async ({ context: { db }, member }) => ({
    items: await runningDeadlines(db, member.organisationId),
  })),

  route(confirmIncident, async ({ context, input: { title, severity, knownAt, regimes, findingIds }, member }) => {
    const [{ db }, { organisationId }] = [context, member];
    const incident = await withInbox(db, organisationId, async () => {
      const opened = await openIncident(db, {
        organisationId,
        title,
        severity,
        knownAt: pastMoment('knownAt', knownAt, member),
        regimes: regimes ?? (await loadProfile(db, organisationId)).regimes,
        findings: await chosenFindings(context, member, 'findingIds', findingIds),
        actor: nameOf(member.user),
      });
      await recordActivity(db, member, 'incidentConfirmed', { id: opened.id, title });
      return opened;
    });
    return presentIncident(db, await loadDossier(context, member, incident));
  }),

  route(getIncident, async ({ context, input, member }) =>
    presentIncident(context.db, await loadDossier(context, member, await ownIncident(context.db, member, input.id))),
  ),

  route(updateIncident, async ({ context, input: { id, ...change }, member }) => {
    const { db } = context;
    const changed = await withIncident(db, member, id, async (incident) => {
      await changeIncident(db, member, incident, change);
      await recordActivity(db, member, 'incidentUpdated', { id });
      return incident;
    });
    return presentIncident(db, await loadDossier(context, member, changed));
  }),

  route(deleteIncident, ({ context: { db }, input: { id }, member }) =>
    withIncident(db, member, id, async (incident) => {
      const sent = await incidentNotices(db).count({ where: { ...partOf(incident), sentAt: { [Op.ne]: null } } });
      if (sent > 0) throw refuse(409, 'incident_reported');
      await incident.destroy();
      const { title, knownAt } = incident;
      await recordActivity(db, member, 'incidentDeleted', { id, title, knownAt: knownAt.toISOString() });
      return DONE;
    }),
  ),

  route(saveIncidentAccount, ({ context: { db }, input: { id, part, ...change }, member }) =>
    withIncident(db, member, id, async (incident) => {
      const saved = await saveText(db, incident, { ...change, name: part, basis: null, editor: nameOf(member.user) });
      await recordActivity(db, member, 'incidentUpdated', { id });
      return presentText(saved);
    }),
  ),

  route(listIncidentFindings, async ({ context, input: { id, ...paging }, member }) => {
    const [{ db }, { organisationId }] = [context, member];
    const { shown } = await findingsOf(context, member, await ownIncident(db, member, id));
    const where = { organisationId, [Op.and]: { id: shown.map((finding) => finding.id) } };
    const page = await newestFirst(findings(db), where, paging);
    return { ...page, items: await presentFor(context, member, page.items) };
  }),

  route(linkIncidentFindings, ({ context, input: { id, add, remove }, member }) => {
    const [{ db }, actor] = [context, nameOf(member.user)];
    return withInbox(db, member.organisationId, () =>
      withIncident(db, member, id, async (incident) => {
        const added = await link(db, incident, 'add', await chosenFindings(context, member, 'add', add));
        await chosenFindings(context, member, 'remove', remove);
        const removed = await links(db).destroy({ where: { ...partOf(incident), findingId: remove } });
        if (added > 0) await recordChange(db, incident, actor, 'linked', { count: added });
        if (removed > 0) await recordChange(db, incident, actor, 'unlinked', { count: removed });
        if (added + removed > 0) await recordActivity(db, member, 'incidentUpdated', { id });
        return DONE;
      }),
    );
  }),
];
