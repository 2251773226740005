import { Op, type WhereOptions } from 'sequelize';
import { assetHosts, assets } from '#core/attack-surface/assets.ts';
import { claimUnder, verifiedDomains } from '#core/attack-surface/standing.ts';
import { type Finding, findings, visibleTo } from '#core/findings/findings.ts';
import { incidents } from '#core/incidents/incidents.ts';
import { suppliers } from '#core/supply-chain/suppliers.ts';
import { route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { findOwnRecords, type OwnRecords } from '#shared/contract/overview.ts';
import { refang } from '#shared/indicators/defang.ts';

const EACH = 5;

/** People also name a record by its number: #12, or INS-3. */
function numbered(text: string, prefix: RegExp): WhereOptions[] {
  const digits = text.replace(prefix, '');
  return /^\d{1,15}$/.test(digits) ? [{ id: Number(digits) }] : [];
}

async function findFindings(db: Database, organisationId: number, text: string): Promise<Finding[]> {
  const visible = await visibleTo(db, organisationId);
  const newest = (matches: WhereOptions[]): Promise<Finding[]> =>
    findings(db).findAll({
      where: { ...visible, [Op.and]: { [Op.or]: matches } },
      order: [['id', 'DESC']],
      limit: EACH,
    });
  // A host's vulnerability has the host as its subject.
  const byCve = /^cve-/i.test(text)
    ? [{ kind: 'asset-vulnerability', [Op.and]: db.anyContains(['evidence'], text) }]
    : [];
  const exact = await newest(numbered(text, /^#/));
  const others = await newest([db.anyContains(['subject'], text), ...byCve]);
  return [...exact, ...others.filter(({ id }) => id !== exact[0]?.id)].slice(0, EACH);
}

async function findAssets(db: Database, organisationId: number, text: string): Promise<OwnRecords['assets']> {
  const all = await assets(db).findAll({ where: { organisationId }, attributes: ['id', 'domain', 'isSample'] });
  const verified = await verifiedDomains(db, organisationId);
  // What scans found is hidden while the domain is not verified.
  const assetId = all.filter((asset) => claimUnder(verified, asset)).map(({ id }) => id);
  const hosts = await assetHosts(db).findAll({
    where: { organisationId, assetId, [Op.and]: db.anyContains(['name'], text) },
    attributes: ['id', 'assetId', 'name'],
    order: ['name'],
    limit: EACH,
  });
  const found = all.flatMap(({ id, domain, isSample }) => [
    ...(domain.includes(text.toLowerCase()) ? [{ id, isSample, name: domain }] : []),
    ...hosts
      .filter((host) => host.assetId === id && host.name !== domain)
      .map((host) => ({ id, isSample, name: host.name, hostId: host.id })),
  ]);
  return found.slice(0, EACH);
}

export const findRoute = route(findOwnRecords, async ({ context: { db }, input, member: { organisationId } }) => {
  const text = refang(input.query);
  const matchingIncidents = await incidents(db).findAll({
    where: { organisationId, [Op.or]: [db.anyContains(['title'], text), ...numbered(text, /^(#|INS-?)/i)] },
    order: [['id', 'DESC']],
    limit: EACH,
  });
  return {
    findings: await findFindings(db, organisationId, text),
    incidents: matchingIncidents.map(({ id, title, isSample }) => ({ id, name: title, isSample })),
    suppliers: await suppliers(db).findAll({
      where: { organisationId, [Op.and]: db.anyContains(['name', 'aliases', 'domains'], text) },
      attributes: ['id', 'name', 'isSample'],
      order: ['name'],
      limit: EACH,
    }),
    assets: await findAssets(db, organisationId, text),
  };
});
