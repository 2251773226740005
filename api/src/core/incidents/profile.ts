import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { IncidentProfile } from '#shared/contract/incidents.ts';

interface ProfileFields {
  id: number;
  organisationId: number;
  facts: Partial<IncidentProfile>;
}

export const incidentProfiles = organisationTable<Row<ProfileFields>>('incident_profiles', {
  id: column.id(),
  facts: column.json(),
});

/** UU PDP binds everyone who holds personal data; the other regimes bind some sectors. */
export const DEFAULT_PROFILE: IncidentProfile = {
  regimes: ['pdp'],
  address: '',
  officerName: '',
  officerEmail: '',
  officerPhone: '',
  signerName: '',
  signerTitle: '',
  pdpAuthority: '',
  sectorCsirt: '',
  ojkOffice: '',
  periods: {},
  workingDays: [1, 2, 3, 4, 5],
  holidays: [],
};

export async function loadProfile(db: Database, organisationId: number): Promise<IncidentProfile> {
  return { ...DEFAULT_PROFILE, ...(await incidentProfiles(db).findOne({ where: { organisationId } }))?.facts };
}
