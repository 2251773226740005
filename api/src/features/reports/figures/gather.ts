import { type IncidentWithDeadlines, incidentsBetween, incidentsOwing } from '#core/incidents/deadlines.ts';
import type { Context } from '#platform/context.ts';
import type { DeadlineState } from '#shared/catalog/incidents.ts';
import type { Period, ReportFigures } from '#shared/contract/reports.ts';
import { spanOf } from '../periods.ts';
import { type AssetChange, assetChanges, scoreChange } from './assets.ts';
import { coverageOf } from './coverage.ts';
import { countFindings, type Reader } from './findings.ts';
import { type SourceStanding, sourceStandings } from './sources.ts';
import { hasWorsened, isAtRisk, type SupplierChange, supplierChanges } from './suppliers.ts';

/** The figures, and the rows behind them that a report prints. */
export interface Gathered {
  figures: ReportFigures;
  incidents: IncidentWithDeadlines[];
  suppliers: SupplierChange[];
  assets: AssetChange[];
  sources: SourceStanding[];
}

export async function gather(context: Context, reader: Reader, period: Period): Promise<Gathered> {
  const [{ db }, { organisation }] = [context, reader];
  const span = spanOf(period, organisation.timeZone);
  const counted = await countFindings(context, reader, period);
  const suppliers = await supplierChanges(context, organisation.id, span);
  const assets = await assetChanges(db, organisation.id, span);
  const sources = await sourceStandings(context, span);

  const known = await incidentsBetween(db, organisation.id, span.start, span.end);
  const owing = await incidentsOwing(db, organisation.id, span.start, span.end);
  const incidents = [...known, ...owing.filter((other) => !known.some(({ id }) => id === other.id))];
  const noticesThatAre = (wanted: DeadlineState): number =>
    incidents.flatMap(({ deadlines }) => deadlines).filter(({ state }) => state === wanted).length;

  const figures: ReportFigures = {
    ...counted,
    period,
    isUnfinished: span.end > new Date(),
    hasSamples: counted.hasSamples || [...incidents, ...suppliers, ...assets].some(({ isSample }) => isSample),
    incidents: {
      total: known.length,
      overdueNotices: noticesThatAre('overdue'),
      runningNotices: noticesThatAre('running'),
      lateNotices: noticesThatAre('late'),
    },
    suppliers: {
      total: suppliers.length,
      added: suppliers.filter(({ isAdded }) => isAdded).length,
      worse: suppliers.filter(hasWorsened).length,
      atRisk: suppliers.filter(isAtRisk).length,
    },
    assets: {
      total: assets.length,
      better: assets.filter((asset) => scoreChange(asset) > 0).length,
      worse: assets.filter((asset) => scoreChange(asset) < 0).length,
      unscanned: assets.filter(({ scoreAfter }) => scoreAfter === null).length,
    },
    coverage: await coverageOf(db, organisation, span, sources),
  };
  return { figures, incidents, suppliers, assets, sources };
}
