import { translator } from '#platform/i18n.ts';
import type { ColumnSpec } from '#platform/spreadsheets/read.ts';
import type { Locale } from '#shared/catalog/locales.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';
import { type CellError, cellError, readUploadedTable } from './uploaded-table.ts';

const MAX_NAME_LENGTH = 200;

const personColumns = {
  name: {
    headers: ['Name', 'Nama', 'Full name', 'Nama lengkap', 'Employee name', 'Nama karyawan', 'Nama pegawai'],
    required: false,
  },
  email: {
    headers: [
      ...['Email', 'Surel', 'Email address', 'Alamat email', 'Alamat surel'],
      ...['Work email', 'Employee email', 'Email kantor', 'Email dinas', 'Email karyawan', 'Email pegawai'],
    ],
    required: true,
  },
};

interface PersonRow<Key extends string> {
  /** Absent when the cell is at fault, which has been reported. */
  email: string | undefined;
  cells: Record<Key, string>;
  has(column: Key): boolean;
  /** A row with a problem is left out. */
  report(column: Key | 'email' | 'name', problem: string): void;
}

/** Reads a spreadsheet of names and addresses. `readMore` reads a row's other columns. */
export async function readPeople<Key extends string, More>(
  path: string,
  moreColumns: Record<Key, ColumnSpec>,
  { maxRows, locale }: { maxRows: number; locale: Locale },
  readMore: (row: PersonRow<Key>) => More | Promise<More>,
): Promise<{ people: (More & { row: number; name: string; email: string })[]; errors: CellError[] }> {
  const t = translator(locale);
  const columns: Record<Key | 'name' | 'email', ColumnSpec> = { ...personColumns, ...moreColumns };
  const { rows, letters } = await readUploadedTable(path, columns, maxRows);
  const firstRowOf = new Map<string, number>();
  const people = [];
  const errors: CellError[] = [];

  for (const { row, cells } of rows) {
    const errorsBefore = errors.length;
    const report: PersonRow<Key>['report'] = (key, problem) => {
      errors.push(cellError(t, row, letters[key] ?? '', problem));
    };
    const typed = normaliseEmail(cells.email);
    const email = typed && !firstRowOf.has(typed) ? typed : undefined;
    if (email) firstRowOf.set(email, row);
    else if (typed) report('email', t('validation.repeatsRow', { row: firstRowOf.get(typed) }));
    else report('email', t(cells.email ? 'validation.notAnEmail' : 'validation.emailRequired'));
    const more = await readMore({ email, cells, report, has: (key) => letters[key] !== undefined });
    if (cells.name.length > MAX_NAME_LENGTH) report('name', t('validation.tooLong', { maximum: MAX_NAME_LENGTH }));
    if (email && errors.length === errorsBefore) people.push({ ...more, row, name: cells.name, email });
  }
  return { people, errors };
}
