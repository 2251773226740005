import { invalidField } from '#core/refusal.ts';
import { labelIfSample } from '#core/sample-label.ts';
import { readUploadedTable } from '#core/uploaded-table.ts';
import { translator } from '#platform/i18n.ts';
import type { Table } from '#platform/spreadsheets/table.ts';
import { type Severity, severities } from '#shared/catalog/findings.ts';
import { locales, type Translate } from '#shared/catalog/locales.ts';
import { MAX_SUPPLIERS, type SupplierFields } from '#shared/contract/suppliers.ts';
import type { Assessed } from './present.ts';

export type Field = keyof SupplierFields;

const HEADERS: Record<Field, string> = {
  name: 'Name, Nama, Supplier, Supplier name, Vendor, Vendor name, Company, Company name, Pemasok, Nama pemasok, Nama vendor, Perusahaan, Nama perusahaan',
  aliases: 'Aliases, Alias, Other names, Nama lain',
  domains: 'Domains, Domain, Website, Websites, URL, Situs, Situs web',
  country: 'Country, Negara',
  criticality: 'Criticality, Kekritisan, Tingkat kekritisan, Kritikalitas',
  dataShared: 'Data shared, Shared data, Data yang dibagikan',
  contact: 'Contact, Kontak, Narahubung, PIC',
};
const fields = Object.keys(HEADERS) as Field[];
const columns = Object.fromEntries(
  fields.map((field) => [field, { headers: HEADERS[field].split(', '), required: false }]),
) as Record<Field, { headers: string[]; required: boolean }>;

export const templateRows = (t: Translate): string[][] => [fields.map((field) => t(`supplyChain.fields.${field}`))];

export function exportRows(all: Assessed[], t: Translate): string[][] {
  return [
    [...templateRows(t).flat(), t('supplyChain.fields.risk'), t('supplyChain.fields.reasons')],
    ...all.map(({ name, aliases, domains, country, criticality, dataShared, contact, risk, factors, isSample }) => [
      ...[
        name,
        aliases.join('; '),
        domains.join('; '),
        country,
        t(`findings.severity.${criticality}`),
        dataShared,
        contact,
      ],
      labelIfSample(t(`supplyChain.risk.${risk}`), { isSample }, t),
      factors.map(({ code, count }) => t(`supplyChain.factors.${code}`, { count })).join('; '),
    ]),
  ];
}

export async function readSupplierFile(path: string): Promise<Table<Field>> {
  const table = await readUploadedTable(path, columns, MAX_SUPPLIERS);
  if (!table.letters.name && !table.letters.domains) throw invalidField('file', 'validation.supplierColumns');
  return table;
}

export function criticalityNamed(text: string): Severity | undefined {
  const namesOf = (level: Severity): string[] =>
    locales.map((locale) => translator(locale)(`findings.severity.${level}`));
  return severities.find((level) => namesOf(level).some((name) => name.toLowerCase() === text.toLowerCase()));
}
