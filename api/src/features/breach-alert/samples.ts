import { withOrganisationLocked } from '#core/access/organisations.ts';
import { INFECTED_STAFF, staff } from '#core/samples.ts';
import { targetEmails } from '#core/target-emails.ts';
import type { Feature } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { changeList } from './change-list.ts';

const PEOPLE = [
  { name: 'Direktur Utama Contoh', email: staff(1), isVip: true },
  { name: 'Kepala TI Contoh', email: staff(2), isVip: true },
  { name: 'Kepala Cabang Contoh', email: staff(3) },
  { name: 'Teller Contoh', email: staff(17) },
  { name: 'Mantan Teller Contoh', email: staff(18), isFormer: true },
  { name: 'Staf Keuangan Contoh', email: INFECTED_STAFF },
];

export const samples: Feature['samples'] = {
  load: (context, { organisationId }) =>
    withOrganisationLocked(context.db, organisationId, async (organisation) => {
      const add = PEOPLE.map((person) => ({ ...person, kind: 'employee', locale: 'id', isSample: true }) as const);
      const where = { organisationId, email: add.map(({ email }) => email) };
      if ((await targetEmails(context.db).count({ where })) === 0) await changeList(context, organisation, { add });
    }),
  async remove({ db }) {
    await targetEmails(db).destroy({ where: { organisationId: ANY_ORGANISATION, isSample: true } });
  },
};
