import type { Coverage } from '#shared/contract/fields.ts';
import { type Dataset, statusOf } from './datasets.ts';

/** "Nothing found" is said only when nothing else could explain an empty answer. */
export function coverageOf(
  datasets: Dataset[],
  isFound: boolean,
  holdsAny = datasets.some(({ size }) => size > 0),
): Coverage {
  const failingSources = datasets.filter((dataset) => statusOf(dataset) === 'failed').map(({ name }) => name);
  if (isFound) return { failingSources, outcome: 'found' };
  if (failingSources.length > 0) return { failingSources, outcome: 'source_failing' };
  return { failingSources, outcome: holdsAny ? 'nothing_found' : 'no_source' };
}
