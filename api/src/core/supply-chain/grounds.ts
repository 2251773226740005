import type { Context } from '#platform/context.ts';
import { restrictedAmong } from '../findings/restricted.ts';
import { type Dataset, loadDatasets } from '../intel/datasets.ts';
import { type Audience, shownTo } from '../intel/restricted.ts';
import { type Incident, loadIncidents } from './incidents.ts';

/** What assessments rest on. */
export interface Grounds {
  audience: Audience;
  datasets: Dataset[];
  /** By supplier. */
  incidents: Map<number, Incident[]>;
}

/** Of one supplier, or of all. */
export async function loadGrounds(
  context: Context,
  audience: Audience,
  organisationId: number,
  supplierId?: number,
): Promise<Grounds> {
  const datasets = shownTo(audience, await loadDatasets(context.corpus, {}));
  const all = await loadIncidents(context.db, organisationId, supplierId);
  const ids = all.map(({ finding }) => finding.id);
  const hidden = audience.isPassedOn ? await restrictedAmong(context, organisationId, ids) : undefined;
  const shown = all.filter(({ finding }) => !hidden?.has(finding.id));
  return { audience, datasets, incidents: Map.groupBy(shown, ({ match }) => match.supplierId) };
}
