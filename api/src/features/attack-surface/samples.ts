// An invented inventory, stored as a scan stores one. Nothing is looked up or contacted.

import { Op } from 'sequelize';
import { assets, declaredSoftware, type Inventory, partOf } from '#core/attack-surface/assets.ts';
import { assetProblems } from '#core/attack-surface/problems.ts';
import { scans } from '#core/attack-surface/scans.ts';
import { claimUnder, verifiedDomains } from '#core/attack-surface/standing.ts';
import { backdateCheck } from '#core/findings/backdate-samples.ts';
import { daysAgo, SAMPLE_DOMAIN, STORY_DAYS, story } from '#core/samples.ts';
import type { Feature } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import { attackSurfaceFindingKinds, type HostSource } from '#shared/catalog/attack-surface.ts';
import { DEFAULT_SCAN_TIME, type Host, type Service } from '#shared/contract/attack-surface.ts';
import { createHost, findOverlapping } from './own-asset.ts';
import { saveScan } from './save-scan.ts';

/** In days ago. A forgotten staff portal turns up and is half mended a week later. Then the gateway's flaw is exploited. */
const [PORTAL_FOUND, PORTAL_MENDED] = [28, 21];
const DAYS_SCANNED = [STORY_DAYS, 60, PORTAL_FOUND, PORTAL_MENDED, story.gatewayExploited - 0.1, 0];
const GATEWAY = { vendor: 'Contoh', product: 'Gateway', version: '4.10' };

type Offered = Omit<Service, 'address'>;

function site(name: string, day: number, endedDaysAgo: number, more: Partial<Offered> = {}): Offered {
  const validUntil = daysAgo(endedDaysAgo).toISOString();
  return {
    port: 443,
    name: 'https',
    page: { status: 200, missingHeaders: [] },
    technologies: [{ name: 'nginx' }],
    oldTls: [],
    certificate: {
      fingerprint: `contoh-${name}-${endedDaysAgo}`,
      issuer: 'Penerbit Contoh',
      names: [name],
      validFrom: daysAgo(endedDaysAgo + 365).toISOString(),
      validUntil,
      coversHost: true,
      chain: 'trusted',
      seenAt: daysAgo(day).toISOString(),
    },
    ...more,
  };
}

function inventoryOn(day: number): Inventory {
  const checkedAt = daysAgo(day).toISOString();
  function host(label: string, source: HostSource, address: string, offered: (name: string) => Offered[]): Host {
    const name = label ? `${label}.${SAMPLE_DOMAIN}` : SAMPLE_DOMAIN;
    const isOwn = address.startsWith('192.0.2.');
    return {
      ...{ name, checkedAt },
      sources: [source],
      addresses: [
        { address, reach: isOwn ? 'approved' : 'outside', reverseNames: isOwn ? [] : ['tepi.cdncontoh.example'] },
      ],
      services: offered(name).map((service) => ({ ...service, address })),
    };
  }
  const isMended = day <= PORTAL_MENDED;
  const portal = { name: 'Portal Pegawai', cpe: 'contoh:portal_pegawai', version: isMended ? '4.10' : '4.9' };
  const bare = { status: 200, missingHeaders: ['Strict-Transport-Security', 'Content-Security-Policy'] };
  const hris = host('hris', 'word-list', '192.0.2.40', (name) => [
    site(name, day, isMended ? -340 : 35, { technologies: [portal], page: bare }),
    ...(isMended ? [] : [{ port: 3306, name: 'mysql' as const, technologies: [] }]),
  ]);
  const promo = { name: `promo.${SAMPLE_DOMAIN}`, alias: 'undian-lama.hostingcontoh.example', isDangling: true };
  return {
    zone: {
      wildcards: [],
      danglingWildcards: [],
      servers: [{ name: 'mx.suratcontoh.example', by: 'MX', of: SAMPLE_DOMAIN }],
      mail: {
        spf: { records: ['v=spf1 mx -all'], policy: 'fail' },
        dmarc: day > 60 ? { records: [], policy: 'missing' } : { records: ['v=DMARC1; p=reject'], policy: 'reject' },
      },
    },
    hosts: [
      host('', 'domain', '198.51.100.10', (name) => [site(name, day, -60)]),
      host('ib', 'certificate-log', '192.0.2.20', (name) => [site(name, day, -85)]),
      host('vpn', 'own-data', '192.0.2.30', (name) => [site(name, day, -13, { oldTls: day > 60 ? ['TLS 1.0'] : [] })]),
      ...(day > PORTAL_FOUND ? [] : [hris]),
      ...(day > 0 ? [] : [{ ...promo, checkedAt, sources: ['certificate-log' as const], addresses: [], services: [] }]),
    ],
  };
}

export const samples: Feature['samples'] = {
  async load(context, { organisationId }) {
    const { db } = context;
    const claim = claimUnder(await verifiedDomains(db, organisationId), { domain: SAMPLE_DOMAIN, isSample: true });
    if (!claim || (await findOverlapping(db, organisationId, SAMPLE_DOMAIN))) return;
    const fields = { organisationId, domain: SAMPLE_DOMAIN, scanAt: DEFAULT_SCAN_TIME, nextScanAt: new Date() };
    const asset = await assets(db).create({ ...fields, isSample: true, createdAt: daysAgo(STORY_DAYS) });
    await createHost(db, asset, SAMPLE_DOMAIN, 'domain');
    const { id: hostId } = await createHost(db, asset, `vpn.${SAMPLE_DOMAIN}`, 'own-data');
    for (const day of DAYS_SCANNED) {
      // Not before, or the earlier scans would know of a flaw that was still to be published.
      if (day === DAYS_SCANNED.at(-2)) await declaredSoftware(db).create({ ...partOf(asset), ...GATEWAY, hostId });
      const at = daysAgo(day);
      const begun = { status: 'running' as const, attempt: 1, gaps: [], activeAt: new Date(), createdAt: at };
      const scan = await scans(db).create({ ...partOf(asset), ...begun });
      await saveScan(context, asset, scan, { ...inventoryOn(day), gaps: [] }, at);
      await assetProblems(db).update({ createdAt: at }, { where: { ...partOf(asset), createdAt: { [Op.gt]: at } } });
      await backdateCheck(db, { organisationId, kind: [...attackSurfaceFindingKinds] }, at);
    }
  },

  async remove({ db }) {
    await assets(db).destroy({ where: { organisationId: ANY_ORGANISATION, isSample: true } });
  },
};
