import { createOrganisation } from '#core/access/organisations.ts';
import { createUser } from '#core/access/users.ts';
import { incidentProfiles } from '#core/incidents/profile.ts';
import { ANALYST, daysAgo, ENGINEER, SAMPLE_DOMAIN, STORY_DAYS } from '#core/samples.ts';
import type { Context } from '#platform/context.ts';
import { regimes } from '#shared/catalog/incidents.ts';
import { features } from '../features/registry.ts';
import { loadSchedule } from '../features/reports/monthly.ts';
import { loadSamples } from '../features/setup/sample-data.ts';

export const DEMO_OWNER = `demo@${SAMPLE_DOMAIN}`;
export const DEMO_VIEWER = `auditor@${SAMPLE_DOMAIN}`;

const COLLEAGUES = [
  { ...ANALYST, role: 'editor' },
  { ...ENGINEER, role: 'editor' },
  { name: 'Auditor Contoh', email: DEMO_VIEWER, role: 'viewer' },
] as const;

const STANDING_FACTS = {
  regimes: [...regimes],
  address: 'Jalan Contoh No. 1, Jakarta',
  officerName: 'Pejabat PDP Contoh',
  officerEmail: `pdp@${SAMPLE_DOMAIN}`,
  signerName: 'Direktur Kepatuhan Contoh',
  signerTitle: 'Direktur Kepatuhan',
};

/** The bank of the sample story, with its team, who all have the one password. Only for a database that is thrown away. */
export async function createDemoOrganisation(context: Context, passwordHash: string): Promise<void> {
  const { db } = context;
  const account = { passwordHash, locale: 'id' } as const;
  const { organisation } = await createOrganisation(db, {
    name: 'PT Bank Contoh',
    brands: ['Bank Contoh'],
    requests: 5000,
    owner: { ...account, name: 'Demo', email: DEMO_OWNER, isOperator: true },
  });
  const organisationId = organisation.id;
  for (const colleague of COLLEAGUES) await createUser(db, { ...account, ...colleague, organisationId });
  await incidentProfiles(db).create({ organisationId, facts: STANDING_FACTS });
  // Before it is made older, or last month's report would be issued twice.
  await loadSchedule(db, organisation);
  await organisation.update({ createdAt: daysAgo(STORY_DAYS) });
  await loadSamples(context, { organisationId }, features);
}
