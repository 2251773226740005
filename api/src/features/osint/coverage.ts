import { loadDatasets, statusOf } from '#core/intel/datasets.ts';
import type { Database } from '#platform/db/database.ts';
import type { Coverage } from '#shared/contract/threats.ts';
import { sources } from '#sources/registry.ts';

const kindsOf = { threats: ['threat'], news: ['article'], cves: ['cve', 'kev'] };

/** "Nothing found" is said only when nothing else could explain an empty answer. */
export async function coverageOf(corpus: Database, data: keyof typeof kindsOf, isFound = false): Promise<Coverage> {
  const format = sources.filter(({ yields }) => kindsOf[data].includes(yields)).map(({ id }) => id);
  const datasets = await loadDatasets(corpus, { format });
  const failingSources = datasets.filter((dataset) => statusOf(dataset) === 'failed').map(({ name }) => name);
  if (isFound) return { failingSources, outcome: 'found' };
  if (failingSources.length > 0) return { failingSources, outcome: 'source_failing' };
  return { failingSources, outcome: datasets.some(({ size }) => size > 0) ? 'nothing_found' : 'no_source' };
}
