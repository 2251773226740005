import { digest } from '#platform/crypto/tokens.ts';
import { withInbox } from '../../findings/inbox.ts';
import { latestRevision } from '../../intel/datasets.ts';
import { type Counts, countsFor } from '../../supply-chain/counts.ts';
import { type Supplier, suppliers, suppliersOf } from '../../supply-chain/suppliers.ts';
import { type WatchKind, watches } from '../watches.ts';
import { identitiesOf, incidentWatch } from './incident-watch.ts';

/**
 * Keeps each supplier's counts of credentials and phishing, and raises nothing. Its position stays where it is:
 * one that followed the corpus would never catch up while an import runs.
 */
export const countWatch: WatchKind = {
  name: 'supplier-counts',
  dependsOn: () => null,
  async read({ db, corpus }, { organisationId }, position) {
    const all = await suppliersOf(db, organisationId);
    const incidents = await watches(db).findOne({ where: { organisationId, kind: incidentWatch.name } });
    // Having counts is what tells that a supplier has been checked, so its claims come first.
    if (incidents?.signature !== digest(identitiesOf(all))) return { candidates: [], position };
    const countedRevision = await latestRevision(corpus);
    const counted: [Supplier, Counts][] = [];
    for (const supplier of all.filter((each) => each.countedRevision !== countedRevision))
      counted.push([supplier, await countsFor(corpus, supplier)]);
    if (counted.length === 0) return { candidates: [], position };
    async function save(): Promise<void> {
      for (const [{ id, version }, counts] of counted)
        await suppliers(db).update({ counts, countedRevision }, { where: { organisationId, id, version } });
    }
    return { candidates: [], position, save: () => withInbox(db, organisationId, save) };
  },
};
