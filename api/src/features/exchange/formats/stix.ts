import { randomUUID } from 'node:crypto';
import type { Context } from '#platform/context.ts';
import { ALWAYS, type Sql, sql } from '#platform/db/sql.ts';
import { type FindingMark, loadReportFields } from '../collections/findings.ts';
import type { SharedIndicator } from '../collections/indicator.ts';
import { type Entry, type Journal, publishedEntries, selectEntries } from '../journal/journal.ts';
import type { StixObject } from './stix-common.ts';
import { stixIndicator } from './stix-indicator.ts';
import { stixIdentity, stixReport } from './stix-report.ts';

/** The types of object that a journal holds, each with the condition that selects its entries. */
export function stixTypesOf({ name }: Journal): Map<string, Sql> {
  if (name !== 'findings') return new Map([['indicator', ALWAYS]]);
  return new Map([
    ['identity', sql`standing = 'identity'`],
    ['report', sql`standing <> 'identity'`],
  ]);
}

/** A finding that was hidden since it was published is left out. Its withdrawal follows. */
export async function withObjects(
  context: Context,
  journal: Journal,
  entries: Entry[],
): Promise<[Entry, StixObject][]> {
  if (journal.name !== 'findings')
    return entries.map((entry) => [entry, stixIndicator(entry as Entry<SharedIndicator>)]);
  const marks = entries as Entry<FindingMark>[];
  const [identity] = await selectEntries(context.db, journal, sql`standing = 'identity'`);
  if (!identity) return [];
  const shown = await loadReportFields(
    context,
    journal.organisationId ?? 0,
    marks.map(({ content }) => content.id),
  );
  return marks.flatMap((entry): [Entry, StixObject][] => {
    if (entry.standing === 'identity') return [[entry, stixIdentity(entry)]];
    if (entry.standing === 'withdrawn') return [[entry, stixReport(entry, identity)]];
    const fields = shown.get(entry.content.id);
    return fields ? [[entry, stixReport(entry, identity, fields)]] : [];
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
