import { coverageOf } from '#core/intel/coverage.ts';
import { loadDatasets } from '#core/intel/datasets.ts';
import type { Database } from '#platform/db/database.ts';
import type { Coverage } from '#shared/contract/fields.ts';
import { formatsYielding } from '#sources/registry.ts';

const formats = {
  threats: formatsYielding('threat'),
  news: formatsYielding('article'),
  cves: formatsYielding('cve', 'kev'),
};

export async function coverageOfPart(corpus: Database, part: keyof typeof formats, isFound = false): Promise<Coverage> {
  return coverageOf(await loadDatasets(corpus, { format: formats[part] }), isFound);
}
