import { withOrganisationLocked } from '#core/access/organisations.ts';
import { companyCode } from '#core/companies/keys.ts';
import { daysAgo, type SampleFile, STORY_DAYS } from '#core/samples.ts';
import type { MailState } from '#core/supply-chain/mail.ts';
import { suppliers, suppliersOf } from '#core/supply-chain/suppliers.ts';
import type { Feature } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import type { Severity } from '#shared/catalog/findings.ts';
import { NO_FIELDS, sameAs } from './fields.ts';
import { createSupplier } from './register.ts';

const COMPANIES: [name: string, domain: string, city: string, country: string, parent?: number][] = [
  ['PT Logistik Contoh', 'logistikcontoh.example', 'Surabaya', 'ID', 6],
  ['PT Toko Contoh', 'tokocontoh.example', 'Jakarta', 'ID', 6],
  ['Rumah Sakit Contoh', '', 'Depok', 'ID'],
  ['CV Percetakan Contoh', 'cetakcontoh.example', 'Bandung', 'ID'],
  ['PT Katering Contoh', 'kateringcontoh.example', 'Bogor', 'ID'],
  ['PT Grup Contoh Tbk', 'grupcontoh.example', 'Jakarta', 'ID'],
  ['PT Gudang Contoh', 'gudangcontoh.example', 'Semarang', 'ID', 1],
  ['Kurir Contoh Sdn Bhd', 'kurircontoh.example', 'Kuala Lumpur', 'MY'],
];
/** The first companies are suppliers. The other sample files have a claim for one, and a breach and credentials for another. */
const TERMS: [criticality: Severity, dataShared: string, spf: MailState['spf'], dmarc: MailState['dmarc']][] = [
  ['high', 'Nama dan alamat nasabah', 'softfail', 'none'],
  ['medium', 'Nama dan alamat penerima hadiah', 'fail', 'reject'],
  ['critical', 'Data kesehatan karyawan', 'unknown', 'unknown'],
  ['medium', 'Rekening koran', 'missing', 'missing'],
  ['low', '', 'fail', 'reject'],
];

const numberOf = (place: number): string => `CONTOH${1000 + place}`;

function files(): SampleFile[] {
  const rows = COMPANIES.map(([name, domain, city, country, parent], index) =>
    [numberOf(index + 1), name, domain, city, country, parent ? numberOf(parent) : ''].join(),
  );
  const text = ['number,name,domain,city,country,parent', ...rows].join('\n');
  return [{ format: 'companies', name: 'Registri Contoh', text }];
}

export const samples: Feature['samples'] = {
  files,
  load: ({ db }, { organisationId }) =>
    withOrganisationLocked(db, organisationId, async () => {
      const createdAt = daysAgo(STORY_DAYS);
      const register = await suppliersOf(db, organisationId);
      for (const [index, [criticality, dataShared, spf, dmarc]] of TERMS.entries()) {
        const [name = '', domain = '', , country = ''] = COMPANIES[index] ?? [];
        const fields = {
          ...NO_FIELDS,
          name,
          country,
          criticality,
          dataShared,
          domains: domain ? [domain] : [],
          contact: domain && `it@${domain}`,
        };
        if (register.some(sameAs(fields))) continue;
        const supplier = await createSupplier(db, organisationId, {
          ...fields,
          companyCode: companyCode({ number: numberOf(index + 1), country }),
          mail: fields.domains.map((each) => ({ domain: each, spf, dmarc, since: createdAt.getTime() })),
          isSample: true,
        });
        await supplier.update({ createdAt });
      }
    }),
  async remove({ db }) {
    await suppliers(db).destroy({ where: { organisationId: ANY_ORGANISATION, isSample: true } });
  },
};
