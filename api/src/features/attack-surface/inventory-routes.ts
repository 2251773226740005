import { Op } from 'sequelize';
import { requirePermission } from '#core/access/require-permission.ts';
import { assess, loadHoldings } from '#core/attack-surface/assess.ts';
import { type Asset, assetHosts, assets, declaredSoftware, type HostRow, partOf } from '#core/attack-surface/assets.ts';
import { assetProblems } from '#core/attack-surface/problems.ts';
import { scans } from '#core/attack-surface/scans.ts';
import { isSameProduct } from '#core/attack-surface/software.ts';
import { SUBSCRIPTION } from '#core/attack-surface/standing.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { findings } from '#core/findings/findings.ts';
import { type Page, type PageRequest, readCursor, toPage } from '#core/paging.ts';
import { requireFeature } from '#core/quota/subscription.ts';
import { invalidField, notFound, refuse } from '#core/refusal.ts';
import { keysOf, labelOf } from '#core/vulnerabilities/product-names.ts';
import { watchJob } from '#core/watches/run-watches.ts';
import { DONE, type Route, route } from '#http/route.ts';
import type { Database } from '#platform/db/database.ts';
import { tidy } from '#platform/files/tidy.ts';
import { spreadsheetFile } from '#platform/spreadsheets/write.ts';
import * as contract from '#shared/contract/attack-surface.ts';
import { domainFromInput, isUnder } from '#shared/indicators/domain.ts';
import { hostColumns, hostRows } from './export.ts';
import { MAX_HOSTS } from './host-limit.ts';
import { createHost, findVerifiedAsset } from './own-asset.ts';
import { presentDetail, presentHosts } from './present.ts';

const MAX_DECLARED = 50;
const VERSION = /^v?\d[\w.+~ -]*$/i;

/** For a bounded list that is already in order of id. */
function pageOf<Item extends { id: number }>(all: Item[], { cursor, limit }: PageRequest): Page<Item> {
  const [after = 0] = readCursor(cursor, 1, 'ASC');
  return toPage(
    all.filter(({ id }) => id > after),
    limit,
    all.length,
    ({ id }) => [id],
  );
}

const findHost = (db: Database, asset: Asset, id: number): Promise<HostRow> =>
  assetHosts(db).findOne({ where: { ...partOf(asset), id }, rejectOnEmpty: notFound() });

async function presentHost(db: Database, asset: Asset, row: HostRow): Promise<contract.ListedHost> {
  const [host] = await presentHosts(db, asset, [row]);
  return host as contract.ListedHost;
}

const allHosts = async (db: Database, asset: Asset): Promise<contract.ListedHost[]> =>
  presentHosts(db, asset, (await loadHoldings(db, asset)).rows);

/** Edits take turns, and make a scan that is about to save read the inventory again. */
function edit<Result>(db: Database, { id, organisationId }: Asset, work: () => Promise<Result>): Promise<Result> {
  return db.transaction(async () => {
    await assets(db).increment('version', { where: { organisationId, id } });
    return work();
  });
}

export const inventoryRoutes: Route[] = [
  route(contract.getAsset, async ({ context, input, member }) =>
    presentDetail(context, await findVerifiedAsset(context.db, member, input.id)),
  ),

  route(contract.listHosts, async ({ context: { db }, input, member }) => {
    const query = input.query?.toLowerCase() ?? '';
    const isWanted = (host: contract.ListedHost): boolean =>
      Object.values(hostColumns).some((cell) => cell(host).some((text) => text.toLowerCase().includes(query)));
    return pageOf((await allHosts(db, await findVerifiedAsset(db, member, input.id))).filter(isWanted), input);
  }),

  route(contract.getHost, async ({ context: { db }, input, member }) => {
    const asset = await findVerifiedAsset(db, member, input.id);
    return presentHost(db, asset, await findHost(db, asset, input.hostId));
  }),

  route(contract.addHost, async ({ context: { db }, input, member }) => {
    const asset = await findVerifiedAsset(db, member, input.id);
    await requireFeature(db, member.organisation, SUBSCRIPTION);
    const name = domainFromInput(input.name);
    if (!name || !isUnder(name, asset.domain))
      throw invalidField('name', 'validation.asset.notUnder', { domain: asset.domain });
    const row = await edit(db, asset, async () => {
      const where = partOf(asset);
      if (await assetHosts(db).count({ where: { ...where, name } }))
        throw invalidField('name', 'validation.alreadyAdded');
      if ((await assetHosts(db).count({ where })) >= MAX_HOSTS)
        throw invalidField('name', 'validation.tooMany', { maximum: MAX_HOSTS });
      await recordActivity(db, member, 'assetHostAdded', { host: name });
      return createHost(db, asset, name, 'added');
    });
    return presentHost(db, asset, row);
  }),

  route(contract.removeHost, async ({ context, input, member }) => {
    const { db } = context;
    const asset = await findVerifiedAsset(db, member, input.id);
    await edit(db, asset, async () => {
      const host = await findHost(db, asset, input.hostId);
      if (!contract.isRemovable(host.seen)) throw refuse(409, 'host_in_use');
      await host.destroy();
      await recordActivity(db, member, 'assetHostRemoved', { host: host.name });
    });
    await assess(context, asset);
    return DONE;
  }),

  route(contract.exportHosts, async ({ context: { db }, input: { id, format }, member, locale }) => {
    requirePermission(member, 'findings.view');
    const asset = await findVerifiedAsset(db, member, id);
    const rows = hostRows(await allHosts(db, asset), locale, asset.isSample);
    await recordActivity(db, member, 'assetExported', { domain: asset.domain });
    return spreadsheetFile(`ronda-${asset.domain}`, format, rows);
  }),

  route(contract.declareSoftware, async ({ context, input, member }) => {
    const { db } = context;
    const asset = await findVerifiedAsset(db, member, input.id);
    await requireFeature(db, member.organisation, SUBSCRIPTION);
    const named = { vendor: tidy(input.vendor, 100), product: tidy(input.product, 100), version: input.version };
    if (!keysOf(named)[1]) throw invalidField('product', 'validation.invalidFormat');
    if (!VERSION.test(named.version)) throw invalidField('version', 'validation.asset.version');
    await edit(db, asset, async () => {
      const host = await findHost(db, asset, input.hostId);
      const where = { ...partOf(asset), hostId: host.id };
      const known = await declaredSoftware(db).findAll({ where });
      const replaced = known.find((other) => isSameProduct(other, named));
      if (!replaced && known.length >= MAX_DECLARED)
        throw invalidField('product', 'validation.tooMany', { maximum: MAX_DECLARED });
      await replaced?.destroy();
      await declaredSoftware(db).create({ ...where, ...named });
      await recordActivity(db, member, 'assetSoftwareDeclared', {
        host: host.name,
        product: `${labelOf(named)} ${named.version}`,
      });
    });
    await assess(context, asset);
    await context.queue.enqueue(watchJob, undefined);
    return DONE;
  }),

  route(contract.withdrawSoftware, async ({ context, input, member }) => {
    const { db } = context;
    const asset = await findVerifiedAsset(db, member, input.id);
    await edit(db, asset, async () => {
      const where = { ...partOf(asset), id: input.softwareId };
      const software = await declaredSoftware(db).findOne({ where, rejectOnEmpty: notFound() });
      await software.destroy();
      const { name: host } = await findHost(db, asset, software.hostId);
      await recordActivity(db, member, 'assetSoftwareWithdrawn', { host, product: labelOf(software) });
    });
    await assess(context, asset);
    await context.queue.enqueue(watchJob, undefined);
    return DONE;
  }),

  route(contract.listProblems, async ({ context: { db }, input: { id, of, cursor, limit }, member }) => {
    const asset = await findVerifiedAsset(db, member, id);
    const where = { ...partOf(asset), kind: { [of === 'vulnerabilities' ? Op.eq : Op.ne]: 'asset-vulnerability' } };
    const [priority, after] = readCursor(cursor, 2);
    const rows = await assetProblems(db).findAll({
      where: { ...where, [Op.or]: [{ priority: { [Op.lt]: priority } }, { priority, id: { [Op.gt]: after } }] },
      order: [['priority', 'DESC'], 'id'],
      limit: limit + 1,
    });
    const raised = await findings(db).findAll({
      where: { organisationId: asset.organisationId, fingerprint: rows.map(({ fingerprint }) => fingerprint) },
    });
    const items = rows.map((row) => ({
      ...row.get(),
      finding: raised.find(({ fingerprint }) => fingerprint === row.fingerprint) ?? null,
    }));
    return toPage(items, limit, await assetProblems(db).count({ where }), (row) => [row.priority, row.id]);
  }),

  route(contract.listScanChanges, async ({ context: { db }, input, member }) => {
    const where = { ...partOf(await findVerifiedAsset(db, member, input.id)), id: input.scanId };
    const { changes } = await scans(db).unscoped().findOne({ where, rejectOnEmpty: notFound() });
    return pageOf(
      (changes ?? []).map((change, index) => ({ ...change, id: index + 1 })),
      input,
    );
  }),
];
