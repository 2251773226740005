import type { z } from 'zod';
import { coverageOf } from '#core/intel/coverage.ts';
import type { Dataset } from '#core/intel/datasets.ts';
import { typeIn } from '#core/search/query-forms.ts';
import { periodOf } from '#http/validate.ts';

import type { search } from '#shared/contract/search.ts';
import type { Answer, Matches, Question } from './module-search.ts';
import type { OpenModule } from './modules.ts';

type Asked = Pick<z.output<typeof search.input>, 'type' | 'query' | 'from' | 'to' | 'cursor'> & {
  sort?: 'newest' | 'oldest';
};
export type Answered = Matches & Pick<Answer, 'outcome' | 'type' | 'failingSources'>;

/** The module's own reason comes before the general ones, unless it holds nothing and was not asked to fetch. */
function explain(
  { total, preview, emptyBecause }: Matches,
  datasets: Dataset[],
): Pick<Answer, 'outcome' | 'failingSources'> {
  const { outcome, failingSources } = coverageOf(datasets, total > 0 || Boolean(preview));
  const stands = outcome === 'found' || (outcome === 'no_source' && emptyBecause !== 'unreachable');
  return { failingSources, outcome: stands ? outcome : (emptyBecause ?? outcome) };
}

/** The one flow behind a search, a global search and an export. */
export async function ask(
  open: OpenModule,
  asked: Asked,
  page: Pick<Question, 'limit' | 'isOpening'>,
): Promise<Answered> {
  const { module, member, datasets } = open;
  const { sort, cursor } = asked;
  const { type, isDetected, query } = typeIn(module, asked);
  const order = sort === 'oldest' ? 'ASC' : 'DESC';
  const matches = await module.find({
    ...open,
    ...page,
    type,
    isDetected,
    query,
    period: periodOf(asked, member.organisation.timeZone),
    order,
    cursor,
  });
  return { ...matches, type, ...explain(matches, datasets) };
}
