import type { z } from 'zod';
import type { Member } from '#core/access/member.ts';
import type { Dataset } from '#core/intel/datasets.ts';
import type { Page } from '#core/paging.ts';
import { invalidField } from '#core/refusal.ts';
import type { Context } from '#platform/context.ts';
import type { Database } from '#platform/db/database.ts';
import type { SearchType } from '#shared/catalog/modules.ts';
import type { searchAnswer } from '#shared/contract/search.ts';

export type Answer = z.input<typeof searchAnswer>;

export interface Question {
  context: Context;
  member: Member;
  datasets: Dataset[];
  type: SearchType;
  query: string;
  cursor: string | null | undefined;
}

export interface Matches extends Page<Answer['items'][number]> {
  /** Whether the query asks about something that the organisation has not verified as its own. */
  isOutsideScope?: boolean;
  outsideScope?: Answer['outsideScope'];
}

/** The server's half of a module; the descriptor in the catalogue is the other. */
export interface ModuleSearch {
  datasets(corpus: Database): Promise<Dataset[]>;
  find(question: Question): Promise<Matches>;
}

/** Refuses a query of the wrong form, saying what its type expects. */
export function expected<Value>(type: SearchType, value: Value | undefined): Value {
  if (value === undefined) throw invalidField('query', `search.types.${type}.expected`);
  return value;
}
