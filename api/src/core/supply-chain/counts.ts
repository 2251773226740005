import type { Database } from '#platform/db/database.ts';
import { join, raw, type Sql, sql } from '#platform/db/sql.ts';
import { DAY } from '#platform/time.ts';
import { isAccusing, threatStatuses } from '#shared/catalog/threats.ts';
import { companyWords } from '#shared/indicators/company.ts';
import { countByDataset } from '../intel/credential-counts.ts';
import { domainRange } from '../intel/host-keys.ts';
import { type Audience, OUTSIDE } from '../intel/restricted.ts';
import { threatReportsShownTo } from '../threats/audience.ts';
import { inHostRange, labelled } from '../threats/matching.ts';
import { nameLabel } from '../threats/names.ts';
import { isSharedHost } from '../threats/shared-hosts.ts';
import { type Identity, nameOf } from './match.ts';

const MONTHS_KEPT = 24;

interface PhishingMonth {
  count: number;
  /** Milliseconds since 1970. */
  latest: number;
  datasetIds: number[];
}

interface Phishing {
  /** Pages on its domains. */
  hosted: PhishingMonth[];
  /** Pages that a feed says imitate it. */
  imitated: PhishingMonth[];
}

/** What the corpus holds about a supplier, as numbers alone. */
export interface Counts extends Phishing {
  /** Logins that are its addresses, and other logins for its sites. */
  credentials: { datasetId: number; staff: number; onSites: number }[];
  /** The phishing that may be passed on. Where this is missing, all of it is counted. */
  passedOn?: Phishing;
}

/** `selections` select ids of threats. */
async function phishingByMonth(corpus: Database, selections: Sql[], audience: Audience): Promise<PhishingMonth[]> {
  if (selections.length === 0) return [];
  const isShown = await threatReportsShownTo(corpus, audience);
  const days = await corpus.select<{ count: number; latest: number; datasetId: number }>(sql`
    SELECT COUNT(*) AS count, MAX(seen) AS latest, dataset AS datasetId FROM (
      SELECT first_seen AS seen, first_seen - first_seen % ${raw(String(DAY))} AS day,
        (SELECT MIN(dataset_id) FROM threat_reports WHERE threat_reports.threat_id = threats.id AND ${isShown}) AS dataset
      FROM (${join(selections, ' UNION ')}) AS found CROSS JOIN threats ON threats.id = found.threat_id
      WHERE feed = 'phishing' AND status IN (${threatStatuses.filter(isAccusing)})
    ) AS pages WHERE dataset IS NOT NULL GROUP BY day, dataset ORDER BY day DESC`);
  const months = Map.groupBy(days, ({ latest }) => new Date(latest).toISOString().slice(0, 7));
  return [...months.values()].slice(0, MONTHS_KEPT).map((month) => ({
    count: month.reduce((sum, { count }) => sum + count, 0),
    latest: Math.max(...month.map(({ latest }) => latest)),
    datasetIds: [...new Set(month.map(({ datasetId }) => datasetId))],
  }));
}

export async function countsFor(corpus: Database, supplier: Identity): Promise<Counts> {
  const ranges = supplier.domains.map(domainRange);
  const byDataset = await countByDataset(corpus, { emails: ranges, sites: ranges }, { emails: ranges, sites: [] });
  // What strangers put on a shared host says nothing of its owner's security.
  const own = supplier.domains.filter((domain) => !isSharedHost(domain)).map(domainRange);
  const brands = [nameOf(supplier), ...supplier.aliases].flatMap((name) => [name, companyWords(name).join(' ')]);
  const phishingFor = async (audience: Audience): Promise<Phishing> => ({
    hosted: await phishingByMonth(corpus, own.map(inHostRange), audience),
    imitated: await phishingByMonth(corpus, [labelled(brands.map(nameLabel))], audience),
  });
  const all = await phishingFor({});
  return {
    credentials: byDataset
      .filter(({ total }) => total > 0)
      .map(({ datasetId, inScope, total }) => ({ datasetId, staff: inScope, onSites: total - inScope })),
    ...all,
    passedOn: all.hosted.length + all.imitated.length > 0 ? await phishingFor(OUTSIDE) : all,
  };
}
