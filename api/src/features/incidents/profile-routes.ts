import { withOrganisationLocked } from '#core/access/organisations.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { incidentProfiles, loadProfile } from '#core/incidents/profile.ts';
import { type Route, route } from '#http/route.ts';
import { lastOfEach } from '#platform/one-of-each.ts';
import { getIncidentProfile, type IncidentProfile, updateIncidentProfile } from '#shared/contract/incidents.ts';

function tidied({ regimes, workingDays, holidays, ...facts }: IncidentProfile): IncidentProfile {
  return {
    ...facts,
    regimes: [...new Set(regimes)],
    workingDays: [...new Set(workingDays)].sort(),
    holidays: lastOfEach(holidays, ({ day }) => day).sort((a, b) => a.day.localeCompare(b.day)),
  };
}

export const profileRoutes: Route[] = [
  route(getIncidentProfile, ({ context: { db }, member }) => loadProfile(db, member.organisationId)),

  route(updateIncidentProfile, ({ context: { db }, input, member }) => {
    const where = { organisationId: member.organisationId };
    return withOrganisationLocked(db, member.organisationId, async () => {
      const facts = tidied({ ...(await loadProfile(db, member.organisationId)), ...input });
      const stored = await incidentProfiles(db).findOne({ where });
      await (stored ? stored.update({ facts }) : incidentProfiles(db).create({ ...where, facts }));
      await recordActivity(db, member, 'incidentProfileSaved', { fields: Object.keys(input).join() });
      return facts;
    });
  }),
];
