// An invented inventory, stored as a scan stores one. Nothing is looked up or contacted.
import { assets, declaredSoftware, type Inventory, partOf } from '#core/attack-surface/assets.ts';
import { scans } from '#core/attack-surface/scans.ts';
import { claimUnder, verifiedDomains } from '#core/attack-surface/standing.ts';
import { daysAgo, SAMPLE_DOMAIN } from '#core/samples.ts';
import type { Feature } from '#http/route.ts';
import { ANY_ORGANISATION } from '#platform/db/table.ts';
import type { HostSource } from '#shared/catalog/attack-surface.ts';
import { DEFAULT_SCAN_TIME, type Host, type Service } from '#shared/contract/attack-surface.ts';
import { createHost, findOverlapping } from './own-asset.ts';
import { saveScan } from './save-scan.ts';

const DAYS_SCANNED = [14, 7, 3, 0];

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
      validFrom: daysAgo(endedDaysAgo + 90).toISOString(),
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
  const portal = { name: 'Portal Pegawai', cpe: 'contoh:portal_pegawai', version: day > 0 ? '4.7' : '4.10' };
  const bare = { status: 200, missingHeaders: ['Strict-Transport-Security', 'Content-Security-Policy'] };
  const database: Offered[] = day > 3 ? [{ port: 3306, name: 'mysql', technologies: [] }] : [];
  const promo = { name: `promo.${SAMPLE_DOMAIN}`, alias: 'undian-lama.hostingcontoh.example', isDangling: true };
  return {
    zone: {
      wildcards: [],
      danglingWildcards: [],
      servers: [{ name: 'mx.suratcontoh.example', by: 'MX', of: SAMPLE_DOMAIN }],
      mail: {
        spf: { records: ['v=spf1 mx -all'], policy: 'fail' },
        dmarc: day > 7 ? { records: [], policy: 'missing' } : { records: ['v=DMARC1; p=none'], policy: 'none' },
      },
    },
    hosts: [
      host('', 'domain', '198.51.100.10', (name) => [site(name, day, -60)]),
      host('ib', 'certificate-log', '192.0.2.20', (name) => [site(name, day, day > 0 ? 20 : -85)]),
      host('vpn', 'own-data', '192.0.2.30', (name) => [site(name, day, -40, { oldTls: day > 3 ? ['TLS 1.0'] : [] })]),
      host('hris', 'word-list', '192.0.2.40', (name) => [
        site(name, day, -9, { technologies: [portal], page: bare }),
        ...database,
      ]),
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
    const asset = await assets(db).create({ ...fields, isSample: true });
    await createHost(db, asset, SAMPLE_DOMAIN, 'domain');
    const { id: hostId } = await createHost(db, asset, `vpn.${SAMPLE_DOMAIN}`, 'own-data');
    await declaredSoftware(db).create({
      ...partOf(asset),
      hostId,
      vendor: 'Contoh',
      product: 'Gateway',
      version: '4.10',
    });
    for (const day of DAYS_SCANNED) {
      const at = daysAgo(day);
      const begun = { status: 'running' as const, attempt: 1, gaps: [], activeAt: new Date(), createdAt: at };
      const scan = await scans(db).create({ ...partOf(asset), ...begun });
      await saveScan(context, asset, scan, { ...inventoryOn(day), gaps: [] }, at);
    }
  },

  async remove({ db }) {
    await assets(db).destroy({ where: { organisationId: ANY_ORGANISATION, isSample: true } });
  },
};
