import type { Context } from '#platform/context.ts';
import { sql } from '#platform/db/sql.ts';
import { lastOfEach } from '#platform/one-of-each.ts';
import { assess, loadHoldings, softwareOf } from '../../attack-surface/assess.ts';
import { type Asset, assets, declaredSoftware, partOf } from '../../attack-surface/assets.ts';
import { assetProblems } from '../../attack-surface/problems.ts';
import { SUBSCRIPTION } from '../../attack-surface/standing.ts';
import { loadDatasets } from '../../intel/datasets.ts';
import { cveId } from '../../vulnerabilities/cve-id.ts';
import { spelledAs } from '../../vulnerabilities/match.ts';
import { identityOf, spellingsOf } from '../../vulnerabilities/product-names.ts';
import type { WatchKind } from '../watches.ts';

const monitored = ({ db }: Context, organisationId: number): Promise<Asset[]> =>
  assets(db).findAll({ where: { organisationId, isStopped: false }, order: ['id'] });

/** Whether a CVE that changed from this revision on names one of the asset's products, or used to. */
async function isTouched({ db, corpus }: Context, asset: Asset, revision: number): Promise<boolean> {
  const holdings = await loadHoldings(db, asset);
  const software = softwareOf(
    holdings.rows.map(({ seen }) => seen),
    holdings,
  );
  if (software.length === 0) return false;
  for (const product of lastOfEach(software, identityOf)) {
    const named = sql`SELECT COUNT(*) FROM cve_products p JOIN cves c ON c.id = p.cve_id
      WHERE ${spelledAs(spellingsOf(product))} AND c.revision >= ${revision}`;
    if ((await corpus.selectNumber(named)) > 0) return true;
  }
  const changed = await corpus.select<{ id: number }>(sql`SELECT id FROM cves WHERE revision >= ${revision}`);
  const ids = new Set(changed.map(({ id }) => id));
  const where = { ...partOf(asset), kind: 'asset-vulnerability' };
  const listed = await assetProblems(db).findAll({ where, attributes: ['vulnerability'] });
  return listed.some(({ vulnerability }) => vulnerability && ids.has(cveId(vulnerability.cve)));
}

/** Matches inventories again when NVD, the CVE List, KEV or EPSS changes. Its position is the next revision to read. */
const assetWatch: WatchKind = {
  name: 'assets',
  feature: SUBSCRIPTION,
  async dependsOn({ organisationId, scope }, context) {
    const own = await monitored(context, organisationId);
    if (own.length === 0) return [];
    const declared = await declaredSoftware(context.db).findAll({ where: { organisationId }, order: ['id'] });
    const sources = await loadDatasets(context.corpus, { format: ['nvd', 'cvelist', 'kev', 'epss'] });
    return [
      [own, declared].map((rows) => rows.map(({ id }) => id)),
      scope.emails.map(({ claimId }) => claimId),
      // A new EPSS score and a removed source move no revision.
      sources.map(({ id, format, lastSuccessAt }) => [id, format === 'epss' && lastSuccessAt]),
    ];
  },
  async read(context, { organisationId }, position) {
    const next = (await context.corpus.selectNumber(sql`SELECT MAX(revision) FROM cves`)) + 1;
    if (next <= position) return { candidates: [], position };
    // An assessment commits by itself and is safe to repeat, so the position may follow it.
    for (const asset of await monitored(context, organisationId))
      if (position === 0 || (await isTouched(context, asset, position))) await assess(context, asset);
    return { candidates: [], position: next };
  },
};

export const watchKinds: WatchKind[] = [assetWatch];
