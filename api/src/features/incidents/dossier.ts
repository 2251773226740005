import type { Member } from '#core/access/member.ts';
import type { Organisation } from '#core/access/organisations.ts';
import { type Incident, type IncidentNotice, incidentNotices } from '#core/incidents/incidents.ts';
import { loadProfile } from '#core/incidents/profile.ts';
import type { Context } from '#platform/context.ts';
import type { IncidentProfile } from '#shared/contract/incidents.ts';
import { findingsOf } from './linked-findings.ts';
import { partOf } from './own-incident.ts';
import { type FindText, loadTexts } from './texts.ts';
import { type Entry, entries } from './timeline.ts';

/** All that is known of an incident, from which its page and its notices are made. */
export interface Dossier {
  incident: Incident;
  organisation: Organisation;
  profile: IncidentProfile;
  findings: Awaited<ReturnType<typeof findingsOf>>;
  notices: IncidentNotice[];
  /** Events and actions, in the order in which they happened. */
  entries: Entry[];
  findText: FindText;
}

export async function loadDossier(context: Context, member: Member, incident: Incident): Promise<Dossier> {
  const [{ db }, where] = [context, partOf(incident)];
  return {
    incident,
    organisation: member.organisation,
    profile: await loadProfile(db, member.organisationId),
    findings: await findingsOf(context, member, incident),
    notices: await incidentNotices(db).findAll({ where }),
    entries: await entries(db).findAll({ where: { ...where, kind: ['event', 'action'] }, order: ['happenedAt', 'id'] }),
    findText: await loadTexts(db, incident),
  };
}
