// Recorded answers of the real services, served from loopback. RONDA_SAMPLES_DIR names their folder.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { saveFeed } from '#core/ingest/feeds.ts';
import { lookUpCertificates } from '#core/lookups/crtsh.ts';
import { lookUpExposure } from '#core/lookups/internetdb.ts';
import { lookUpRegistration } from '#core/lookups/rdap.ts';
import { startInstallation } from '../installation.ts';
import { startLookupServices } from '../lookup-services.ts';

const sample = (name) => readFileSync(path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', name), 'utf8');

const services = await startLookupServices();
const serve = (url, text) => Object.assign(services.answers, { [url]: (response) => response.end(text) });
let ronda;
beforeAll(async () => {
  ronda = await startInstallation(services.settings);
  for (const id of ['rdap', 'crtsh', 'internetdb']) await saveFeed(ronda.context.db, id, { enabled: true });
  // Each registry becomes a path on loopback.
  serve('/iana/dns.json', sample('rdap/iana-bootstrap-dns.json').replace(/"https?:\/\//g, `"${services.web.url}/`));
});
afterAll(async () => {
  await ronda[Symbol.asyncDispose]();
  services[Symbol.dispose]();
});

test.each([
  {
    name: 'google.com',
    registry: 'rdap.verisign.com/com/v1',
    expected: {
      registrar: 'MarkMonitor Inc.',
      expiresAt: new Date('2028-09-14T04:00:00Z'),
      changedAt: undefined,
      abuseEmail: expect.stringMatching(/^abuse\w+@/),
      statuses: { length: 6 },
      nameServers: [1, 2, 3, 4].map((number) => `ns${number}.google.com`),
    },
  },
  {
    name: 'norway.no',
    registry: 'rdap.norid.no',
    expected: { registrar: 'Domeneshop AS', expiresAt: undefined, abuseEmail: undefined, nameServers: { length: 4 } },
  },
  {
    name: 'example.cz',
    registry: 'rdap.nic.cz',
    expected: { registrar: 'REG-INTERNET-CZ', registeredAt: new Date('2004-08-30T22:55:00Z'), statuses: ['active'] },
  },
])('RDAP: $name', async ({ name, registry, expected }) => {
  serve(`/${registry}/domain/${name}`, sample(`rdap/${name}.json`));
  expect(await lookUpRegistration(ronda.context, `www.${name}`)).toMatchObject({ data: { name, ...expected } });
});

test("IANA's list sends go.id to PANDI", async () => {
  await lookUpRegistration(ronda.context, 'www.contoh.go.id');
  expect(services.heard().at(-1)).toBe('/rdap.pandi.id/rdap/domain/contoh.go.id');
});

test('crt.sh: a domain', async () => {
  serve('/crtsh?q=example.com&output=json', sample('crtsh/example.com.json'));
  const { data } = await lookUpCertificates(ronda.context, 'example.com');
  expect(data.subdomains).toEqual(['dev', 'm', 'products', 'support', 'www'].map((label) => `${label}.example.com`));
  expect(data.certificates[0]).toMatchObject({ id: '8913351873', validUntil: new Date('2024-02-13T23:59:59Z') });
  expect(data.certificateCount).toBe(11);
});

test("crt.sh: an organisation's rows, which mix names of every kind", async () => {
  serve('/crtsh?q=paypal.com&output=json', sample('crtsh/organisation-paypal.json'));
  const { data } = await lookUpCertificates(ronda.context, 'paypal.com');
  expect([data.certificateCount, data.subdomainCount, data.certificates.length]).toEqual([477, 1292, 100]);
  expect(data.subdomains.filter((name) => !/^[\w.-]+\.paypal\.com$/.test(name))).toEqual([]);
});

test('InternetDB', async () => {
  const text = sample('internetdb/host-with-vulns.json');
  serve('/internetdb/192.0.2.10', text);
  const { data } = await lookUpExposure(ronda.context, '192.0.2.10');
  expect(data).toMatchObject({ ports: [22, 80, 443, 3306, 8081, 8090], cpes: { length: 9 } });
  expect(new Set(data.cves)).toEqual(new Set(JSON.parse(text).vulns));
});
