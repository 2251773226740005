import * as z from 'zod';
import type { Problems } from './check-input.ts';
import { day, requiredText } from './fields.ts';

/** What a format lets the operator say about an import. */
export const importSetting = z.enum(['breach', 'columns', 'underground', 'originals']);
export type ImportSetting = z.infer<typeof importSetting>;

/** A form sends every value as text. */
const flag = z.union([z.boolean(), z.stringbool()]).optional();
export const breachDetails = z.string().trim().max(1000);
/** With commas between them. */
export const dataClassList = z.string().trim().max(1000);

export const importSettings = z.object({
  source: requiredText(200).optional(),
  breachDate: z.string().trim().max(100).optional(),
  details: breachDetails.optional(),
  dataClasses: dataClassList.optional(),
  isPublic: flag,
  /** Such as `email=B,password=sandi`. */
  columns: z.string().trim().max(500).optional(),
  isUnderground: flag,
  allowsOriginals: flag,
});
export type ImportSettings = z.output<typeof importSettings>;

const COLUMN_FIELDS = ['email', 'login', 'password', 'url'];
const fieldsOf: Record<ImportSetting, (keyof ImportSettings)[]> = {
  breach: ['breachDate', 'details', 'dataClasses', 'isPublic'],
  columns: ['columns'],
  underground: ['isUnderground'],
  originals: ['allowsOriginals'],
};

export const namesIn = (list: string): string[] => [
  ...new Set(list.split(/[,;]/).flatMap((name) => name.trim() || [])),
];

/** From a field to its column. Undefined when the text is malformed. */
export function parseColumns(text: string): Record<string, string> | undefined {
  const columns: Record<string, string> = {};
  for (const pair of text.split(',').filter((each) => each.trim())) {
    const [name = '', ...rest] = pair.split('=');
    const [field, column] = [name.trim().toLowerCase(), rest.join('=').trim()];
    if (!COLUMN_FIELDS.includes(field) || !column || field in columns) return undefined;
    columns[field] = column;
  }
  return columns;
}

/** The rules between fields, for the command, the form and the server alike. */
export function importProblems(settings: ImportSettings, offered: ImportSetting[]): Problems {
  const problems: Problems = {};
  const add = (field: keyof ImportSettings, name: string): void => {
    problems[field] ??= [{ key: `sources.problems.${name}` }];
  };
  const given = (setting: ImportSetting): (keyof ImportSettings)[] =>
    fieldsOf[setting].filter((field) => settings[field]);
  const { source, breachDate, columns } = settings;

  for (const setting of importSetting.options.filter((each) => !offered.includes(each)))
    for (const field of given(setting)) add(field, 'notOffered');
  if (Object.keys(problems).length > 0) return problems;
  if (breachDate === undefined) for (const field of given('breach')) add(field, 'needsBreachDate');
  else if (!day.safeParse(breachDate).success) add('breachDate', 'date');
  else if (!source) add('source', 'needsName');
  if (columns && !parseColumns(columns)) add('columns', 'columns');
  return problems;
}
