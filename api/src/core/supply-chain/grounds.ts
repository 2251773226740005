import type { Context } from '#platform/context.ts';
import { restrictedAmong } from '../findings/restricted.ts';
import { type Dataset, loadDatasets } from '../intel/datasets.ts';
import { type Audience, shownTo } from '../intel/restricted.ts';
import { type Incident, loadIncidents } from './incidents.ts';

/** What assessments rest on, of one supplier or of all. */
export async function loadGrounds(
  context: Context,
  audience: Audience,
  organisationId: number,
  supplierId?: number,
): Promise<{ datasets: Dataset[]; incidents: Incident[] }> {
  const datasets = shownTo(audience, await loadDatasets(context.corpus, {}));
  const incidents = await loadIncidents(context.db, organisationId, supplierId);
  if (!audience.isPassedOn) return { datasets, incidents };
  const restricted = await restrictedAmong(
    context,
    organisationId,
    incidents.map(({ finding }) => finding.id),
  );
  return { datasets, incidents: incidents.filter(({ finding }) => !restricted.has(finding.id)) };
}
