import type { Incident } from '#core/incidents/incidents.ts';
import { refuse } from '#core/refusal.ts';
import type { Database } from '#platform/db/database.ts';
import { column, organisationTable, type Row } from '#platform/db/table.ts';
import type { AccountPart, Duty, LetterSection } from '#shared/catalog/incidents.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import type { SavedText } from '#shared/contract/incidents.ts';
import { partOf } from './own-incident.ts';

type TextName = AccountPart | `${Duty}/${LetterSection}`;

interface TextFields {
  id: number;
  organisationId: number;
  incidentId: number;
  name: TextName;
  locale: Locale;
  /** Null once a section has gone back to its draft. The row stays, so that its version is never used twice. */
  text: string | null;
  version: number;
  /** A digest of the draft that it replaced, which tells when the facts have moved on. */
  basis: string | null;
  editor: string;
  editedAt: Date;
}
type Text = Row<TextFields>;

/** What people have written: the account of an incident, and their own wording of a notice's sections. */
const texts = organisationTable<Text>('incident_texts', {
  id: column.id(),
  incidentId: column.number(),
  name: column.text(),
  locale: column.text(),
  text: column.text(),
  version: column.number(),
  basis: column.text(),
  editor: column.text(),
  editedAt: column.time(),
});

export type FindText = (name: TextName, locale: Locale) => Text | undefined;

export async function loadTexts(db: Database, incident: Incident): Promise<FindText> {
  const rows = await texts(db).findAll({ where: partOf(incident) });
  return (name, locale) => rows.find((row) => row.name === name && row.locale === locale);
}

export const presentText = (row: Text | undefined): SavedText => ({
  text: row?.text ?? '',
  version: row?.version ?? 0,
  editor: row?.editor ?? null,
  editedAt: row?.editedAt.toISOString() ?? null,
});

/** Call it in the incident's turn. `version` is the one that the writer started from, so no edit is written over unseen. */
export async function saveText(
  db: Database,
  incident: Incident,
  { name, locale, version, ...change }: Pick<TextFields, 'name' | 'locale' | 'version' | 'text' | 'basis' | 'editor'>,
): Promise<Text> {
  const where = { ...partOf(incident), name, locale };
  const stored = await texts(db).findOne({ where });
  if (stored && stored.version !== version) throw refuse(409, 'edit_conflict', { name: stored.editor });
  const fields = { ...change, version: (stored?.version ?? 0) + 1, editedAt: new Date() };
  return stored ? stored.update(fields) : texts(db).create({ ...where, ...fields });
}
