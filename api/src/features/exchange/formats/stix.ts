import { randomUUID } from 'node:crypto';
import type { Context } from '#platform/context.ts';
import { type FindingMark, loadIncidentFields } from '../collections/findings.ts';
import type { SharedIndicator } from '../collections/indicator.ts';
import { type Entry, type Journal, publishedEntries } from '../journal/journal.ts';
import type { StixObject } from './stix-common.ts';
import { stixIncident } from './stix-incident.ts';
import { stixIndicator } from './stix-indicator.ts';

export const stixTypeOf = ({ name }: Journal): string => (name === 'findings' ? 'incident' : 'indicator');

/** A finding that was hidden since it was published is left out. Its withdrawal follows. */
export async function withObjects(
  context: Context,
  journal: Journal,
  entries: Entry[],
): Promise<[Entry, StixObject][]> {
  if (journal.name !== 'findings')
    return entries.map((entry) => [entry, stixIndicator(entry as Entry<SharedIndicator>)]);
  const marks = entries as Entry<FindingMark>[];
  const shown = await loadIncidentFields(
    context,
    journal.organisationId ?? 0,
    marks.map(({ content }) => content.id),
  );
  return marks.flatMap((entry): [Entry, StixObject][] => {
    if (entry.standing === 'withdrawn') return [[entry, stixIncident(entry)]];
    const fields = shown.get(entry.content.id);
    return fields ? [[entry, stixIncident(entry, fields)]] : [];
  });
}

/** A bundle's text, in parts. */
export async function* bundleOf(
  context: Context,
  journal: Journal,
  isWanted: (entry: Entry) => boolean = () => true,
): AsyncGenerator<string> {
  yield `{"type":"bundle","id":"bundle--${randomUUID()}"`;
  let isEmpty = true;
  for await (const entries of publishedEntries(context.db, journal)) {
    const pairs = await withObjects(context, journal, entries.filter(isWanted));
    if (pairs.length === 0) continue;
    yield `${isEmpty ? ',"objects":[' : ','}\n${pairs.map(([, object]) => JSON.stringify(object)).join(',\n')}`;
    isEmpty = false;
  }
  yield isEmpty ? '}\n' : '\n]}\n';
}
