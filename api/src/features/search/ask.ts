import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import { type Dataset, statusOf } from '#core/intel/datasets.ts';
import { invalidField } from '#core/refusal.ts';
import { validateDateRange } from '#http/validate.ts';
import { endOfDay, startOfDay } from '#platform/days.ts';
import { detectSearchType } from '#shared/catalog/search-types.ts';
import type { search } from '#shared/contract/search.ts';
import type { Answer, Matches, Period, Question } from './module-search.ts';
import type { OpenModule } from './modules.ts';

type Asked = Pick<z.output<typeof search.input>, 'type' | 'query' | 'from' | 'to' | 'cursor'> & {
  sort?: 'newest' | 'oldest';
};
export type Answered = Matches & Pick<Answer, 'outcome' | 'type' | 'failingSources'>;

export function periodOf(
  { from, to }: { from?: string; to?: string },
  { organisation: { timeZone } }: Member,
): Period | undefined {
  validateDateRange({ from, to });
  return from && to ? { from: startOfDay(from, timeZone), to: endOfDay(to, timeZone) } : undefined;
}

/** "Nothing found" is said only when nothing else could explain an empty answer. */
function outcomeOf(
  { total, preview, emptyBecause }: Matches,
  datasets: Dataset[],
  failing: Dataset[],
): Answer['outcome'] {
  if (total > 0 || preview) return 'found';
  if (emptyBecause === 'unreachable') return emptyBecause;
  if (failing.length === 0 && datasets.every((dataset) => dataset.size === 0)) return 'no_source';
  return emptyBecause ?? (failing.length > 0 ? 'source_failing' : 'nothing_found');
}

/** The one flow behind a search, a global search and an export. */
export async function ask(
  open: OpenModule,
  asked: Asked,
  page: Pick<Question, 'limit' | 'isOpening'>,
): Promise<Answered> {
  const { module, member, datasets } = open;
  const { query, sort, cursor } = asked;
  const chosen = module.types.find((each) => each === asked.type);
  if (!chosen) throw invalidField('type', 'validation.oneOf', { choices: module.types.join(', ') });
  const isDetected = chosen === 'all';
  const type = isDetected ? detectSearchType(module, query) : chosen;
  const order = sort === 'oldest' ? 'ASC' : 'DESC';
  const matches = await module.find({
    ...open,
    ...page,
    type,
    isDetected,
    query,
    period: periodOf(asked, member),
    order,
    cursor,
  });
  const failing = datasets.filter((dataset) => statusOf(dataset) === 'failed');
  return {
    ...matches,
    type,
    outcome: outcomeOf(matches, datasets, failing),
    failingSources: failing.map(({ name }) => name),
  };
}
