import { entriesOf } from '#core/ingest/entry-list.ts';
import type { FeedDefinition } from '#core/ingest/feed-definition.ts';
import { hideKeys } from '#core/ingest/hide-keys.ts';
import { invalidField } from '#core/refusal.ts';

const MAX_ENTRIES = 1000;
const LINES_NAMED = 20;
const ADDRESS = /https?:\/\/\S+/gi;

type Targets = NonNullable<FeedDefinition['targets']>;

/** Refuses a list that has bad lines, by their numbers. Returns how many entries it has. */
export function checkList(field: string, list: string, isValid: (entry: string) => boolean, example: string): number {
  const entries = entriesOf(list);
  if (entries.length > MAX_ENTRIES) throw invalidField(field, 'validation.tooMany', { maximum: MAX_ENTRIES });
  const bad = entries.filter(({ entry }) => !isValid(entry)).map(({ line }) => line);
  if (bad.length === 0) return entries.length;
  const lines = bad.slice(0, LINES_NAMED).join(', ') + (bad.length > LINES_NAMED ? ', …' : '');
  throw invalidField(field, 'sources.problems.lines', { count: bad.length, lines, example });
}

export const shownTargets = (targets: Targets, list: string): string => (targets.holdsNoKeys ? list : hideKeys(list));

/** The list to store, given the operator's edit of the one that was shown. */
export function editedTargets(targets: Targets, edited: string, stored: string): string {
  const hidden = Map.groupBy(
    (stored.match(ADDRESS) ?? []).filter((address) => shownTargets(targets, address) !== address),
    (address) => hideKeys(address),
  );
  const kept = Map.groupBy(edited.match(ADDRESS) ?? [], (address) => address);
  // When one of several that look alike was removed, there is no telling which.
  for (const [shown, addresses] of hidden) if (kept.get(shown)?.length !== addresses.length) hidden.delete(shown);
  const list = edited.replace(ADDRESS, (address) => hidden.get(address)?.shift() ?? address);

  const unknown = entriesOf(list).find(({ entry }) => entry.includes('***'));
  if (unknown) throw invalidField('targets', 'sources.problems.hiddenLine', { line: unknown.line });
  checkList('targets', list, targets.isValid, targets.example);
  return list;
}
