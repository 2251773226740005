import type { z } from 'zod';
import { registeredAmong } from '#core/access/users.ts';
import { invalidField } from '#core/refusal.ts';
import type { Database } from '#platform/db/database.ts';
import { translator } from '#platform/i18n.ts';
import { readSpreadsheet, SpreadsheetError } from '#platform/spreadsheets/read.ts';
import { type Locale, locales } from '#shared/catalog/locales.ts';
import type { AssignableRole } from '#shared/catalog/permissions.ts';
import { invitee, MAX_INVITED_AT_ONCE, type previewMemberImport } from '#shared/contract/team.ts';
import { normaliseEmail } from '#shared/indicators/email.ts';

type Preview = z.input<typeof previewMemberImport.output>;

const columns = {
  name: { headers: ['Name', 'Nama', 'Full name', 'Nama lengkap'], required: false },
  email: { headers: ['Email', 'Surel', 'Email address', 'Alamat email', 'Alamat surel'], required: true },
  role: { headers: ['Role', 'Peran'], required: false },
};

export function templateRows(locale: Locale): string[][] {
  const t = translator(locale);
  return [[t('auth.name'), t('auth.email'), t('team.role')]];
}

function roleNamed(text: string, allowed: readonly AssignableRole[]): AssignableRole | undefined {
  if (text === '') return 'viewer';
  const namesOf = (role: string): string[] => [
    role,
    ...locales.map((locale) => translator(locale)(`team.roles.${role}`).toLowerCase()),
  ];
  return allowed.find((role) => namesOf(role).includes(text.toLowerCase()));
}

export async function readMemberFile(
  db: Database,
  path: string,
  allowedRoles: readonly AssignableRole[],
  locale: Locale,
): Promise<Preview> {
  const t = translator(locale);
  const { rows, letters } = await readSpreadsheet(path, columns, { maxRows: MAX_INVITED_AT_ONCE }).catch((error) => {
    throw error instanceof SpreadsheetError ? invalidField('file', `spreadsheet.${error.reason}`, error.values) : error;
  });
  const emails = rows.flatMap(({ cells }) => normaliseEmail(cells.email) ?? []);
  const registered = new Set(await registeredAmong(db, emails));
  const firstRowOf = new Map<string, number>();
  const preview: Preview = { rows: [], errors: [] };

  for (const { row, cells } of rows) {
    const [email, role, errorsBefore] = [
      normaliseEmail(cells.email),
      roleNamed(cells.role, allowedRoles),
      preview.errors.length,
    ];
    const report = (key: keyof typeof columns, problem: string): void => {
      const column = letters[key] ?? '';
      preview.errors.push({ row, column, message: t('validation.invalidAt', { row, column, problem }) });
    };
    if (!email) report('email', t(cells.email ? 'validation.emailInvalid' : 'validation.emailRequired'));
    else if (firstRowOf.has(email)) report('email', t('validation.repeatsRow', { row: firstRowOf.get(email) }));
    else if (registered.has(email)) report('email', t('validation.emailTaken'));
    if (!role) report('role', t('validation.oneOf', { choices: allowedRoles.join(', ') }));
    if (!invitee.shape.name.safeParse(cells.name).success) report('name', t('validation.tooLong', { maximum: 200 }));

    if (email && !firstRowOf.has(email)) firstRowOf.set(email, row);
    if (email && role && preview.errors.length === errorsBefore)
      preview.rows.push({ row, name: cells.name, email, role });
  }
  return preview;
}
