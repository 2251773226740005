import { Op } from 'sequelize';
import { nextTimeAt } from '#platform/days.ts';
import type { Database } from '#platform/db/database.ts';
import type { Organisation } from '../access/organisations.ts';
import { assets } from './assets.ts';

/** After a change of time zone. A scan that is already due stays due. */
export async function rescheduleScans(db: Database, { id: organisationId, timeZone }: Organisation): Promise<void> {
  for (const asset of await assets(db).findAll({ where: { organisationId, nextScanAt: { [Op.gt]: new Date() } } }))
    await asset.update({ nextScanAt: nextTimeAt({ at: asset.scanAt }, timeZone) });
}
