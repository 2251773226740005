import { afterAll, beforeAll, expect, test } from 'vitest';
import { listActivity } from '#shared/contract/activity.ts';
import { listLookups, updateLookup } from '#shared/contract/lookups.ts';
import * as osint from '#shared/contract/osint.ts';
import { failureOf } from '#test/client.ts';
import { nvdCve, nvdPage } from '#test/cve-fixtures.ts';
import { kevCatalogue, lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startLookupServices } from '#test/lookup-services.ts';
import { abuseTable, ioc, rssFeed } from '#test/threat-fixtures.ts';

const ONION = `${'a'.repeat(56)}.onion`;
const HASH = 'ab'.repeat(16);
const outwardParts = [
  osint.getDnsPart,
  osint.getMailPart,
  osint.getRdapPart,
  osint.getCertificatesPart,
  osint.getExposurePart,
];

const services = await startLookupServices();
let ronda;
let operator;
beforeAll(async () => {
  ronda = await startInstallation({ ...services.settings, RONDA_SOURCE_CRTSH_URL: undefined });
  operator = await ronda.addOrganisation('Pusat', { isOperator: true });
  await operator.call(updateLookup, { id: 'crtsh', url: services.settings.RONDA_SOURCE_CRTSH_URL });
});
afterAll(async () => {
  await ronda[Symbol.asyncDispose]();
  services[Symbol.dispose]();
});

const statesOf = (query, { call } = operator) =>
  Promise.all(outwardParts.map(async (part) => (await call(part, { query })).state));
const switchAll = async (enabled) => {
  for (const id of ['dns', 'rdap', 'crtsh', 'internetdb'])
    await operator.call(updateLookup, { id, enabled, acceptsTerms: true });
};

test.each([
  [' Example[.]COM ', 'domain', 'example.com', 'threats news dns mail rdap certificates'],
  ['192.0.2[.]10', 'ip', '192.0.2.10', 'threats news dns rdap exposure'],
  ['hxxps://budi:sandi@[2001:db8::1]/a', 'url', 'https://[2001:db8::1]/a', 'threats news dns rdap exposure'],
  ['https://t.me/saluran_uji', 'url', 'https://t.me/saluran_uji', 'threats news dns mail rdap certificates'],
  ['Budi[at]example.com', 'email', 'budi@example.com', 'threats news dns mail rdap certificates'],
  [HASH.toUpperCase(), 'hash', HASH, 'threats news'],
  ['cve-2099-1001', 'cve', 'CVE-2099-1001', 'cve news'],
  [`${ONION}/forum`, 'torurl', `http://${ONION}/forum`, 'threats news'],
  ['10.1.2.3', 'ip', '10.1.2.3', 'threats news'],
])('%s is read as a %s', async (query, type, value, parts) => {
  expect(await operator.call(osint.getProfile, { query })).toMatchObject({
    indicator: { type, value },
    parts: parts.split(' '),
  });
});

test.each(['bank contoh', '@saluran_uji', 'budi@example.com:Rahasia-77', 'co', '192.0.2.300', 'a.example b.example'])(
  '%s is refused, with what is expected',
  async (query) => {
    const { status, errors } = await failureOf(operator.call(osint.getProfile, { query }));
    expect([status, errors.query[0]]).toEqual([422, expect.stringMatching(/domain, .*IP.*, URL/)]);
  },
);

test('nothing is asked until the operator switches it on, or once it is off again', async () => {
  const NA = 'not_applicable';
  const bothKinds = async () => [await statesOf('example.com'), await statesOf('192.0.2.10')];
  const allAt = (state) => [
    [state, state, state, state, NA],
    [state, NA, state, NA, state],
  ];
  expect(await bothKinds()).toEqual(allAt('off'));
  expect(services.heard()).toEqual([]);
  expect(await failureOf(operator.call(updateLookup, { id: 'internetdb', enabled: true }))).toMatchObject({
    errors: { acceptsTerms: [expect.any(String)] },
  });
  await switchAll(true);
  expect(await bothKinds()).toEqual(allAt('found'));
  await switchAll(false);
  expect(await bothKinds()).toEqual(allAt('off'));
});

test("an address hides its key, and returns to the publisher's", async () => {
  const shownAfter = async (url) => {
    await operator.call(updateLookup, { id: 'crtsh', url });
    return (await operator.call(listLookups, {})).items.find(({ id }) => id === 'crtsh').url;
  };
  expect(await shownAfter(null)).toBe('https://crt.sh/');
  expect(await shownAfter(`${services.web.url}/?key=rahasia`)).toBe(`${services.web.url}/?key=***`);
  await shownAfter(services.settings.RONDA_SOURCE_CRTSH_URL);
});

test('services hear only the host, and a look-up is logged once, without secrets', async () => {
  await switchAll(true);
  const member = await ronda.addOrganisation('Satu');
  services.heard();
  const query = 'https://budi:Rahasia@toko.example/bot1234567:Rahasia/masuk?token=Rahasia&kode=Rahasia#Rahasia';
  await statesOf(query, member);
  await statesOf((await member.call(osint.getProfile, { query })).indicator.value, member);
  await statesOf('rahasia@surat.example', member);
  expect(await statesOf(`rahasia@${ONION}`, member)).toEqual([...Array(4).fill('withheld'), 'not_applicable']);
  const heard = services.heard();
  expect(heard).toEqual(expect.arrayContaining(['toko.example', '/registry/domain/surat.example']));
  expect(heard.join()).not.toMatch(/rahasia|budi|masuk|onion/i);
  const { items } = await member.call(listActivity, { topic: 'data' });
  expect(items.map(({ details }) => details.indicator)).toEqual([
    `rahasia@${ONION.replace('.', '[.]')}`,
    'rahasia@surat[.]example',
    expect.stringMatching(/^hxxps:\/\/toko\[\.\]example\/bot1234567:•+\/masuk$/),
  ]);
  expect(ronda.logLines.join()).not.toContain('Rahasia');
});

test("an answer is remembered for its organisation and a failure is not, within each organisation's limit", async () => {
  await switchAll(true);
  const [first, second] = [await ronda.addOrganisation('Dua'), await ronda.addOrganisation('Tiga')];
  const ask = async ({ call }, query = '192.0.2.20') => (await call(osint.getExposurePart, { query })).state;
  services.answers['/internetdb/192.0.2.20'] = (response) => response.writeHead(503).end();
  expect(await ask(first)).toBe('failed');
  services.answers['/internetdb/192.0.2.20'] = { ports: [22] };
  expect(await ask(first)).toBe('found');
  delete services.answers['/internetdb/192.0.2.20'];
  expect([await ask(first), await ask(second)]).toEqual(['found', 'not_found']);

  await Promise.all(Array.from({ length: 118 }, (_, index) => ask(first, `198.51.100.${index}`)));
  expect(await failureOf(ask(first, '192.0.2.21'))).toMatchObject({ status: 429 });
  expect([await ask(first), await ask(second, '192.0.2.21')]).toEqual(['found', 'not_found']);
});

test('a text gives its indicators, refanged', async () => {
  const text = `hxxps://masuk.example[.]net/otp, 203.0[.]113[.]9, jual[at]example.net @saluran_uji
    http://${ONION}/a forum.i2p ${HASH} cve-2099-1001 203.0.113.9`;
  expect(await operator.call(osint.extractFromText, { text })).toEqual({
    urls: ['https://masuk.example.net/otp', `http://${ONION}/a`],
    domains: ['masuk.example.net', 'example.net', ONION, 'forum.i2p'],
    emails: ['jual@example.net'],
    ips: ['203.0.113.9'],
    hashes: [HASH],
    cves: ['CVE-2099-1001'],
  });
  expect(await failureOf(operator.call(osint.extractFromText, { text: 'é'.repeat(60_000) }))).toMatchObject({
    status: 413,
  });
  const tooMany = await failureOf(
    operator.call(osint.checkText, { text: lines(1001, (number) => `h${number}.example`) }),
  );
  expect(tooMany.errors.text[0]).toMatch(/1.001.+1.000/);
});

test('what Ronda holds shows in a profile, a bulk check and its export, and an empty answer says why', async () => {
  const { call } = operator;
  const text = 'kendali[.]example/a bersih.example CVE-2099-1001 CVE-2099-1002 CVE-2099-1003 https://umpan.example/b';
  const results = async () => (await call(osint.checkText, { text })).items.map(({ result }) => result);
  const outcomesOf = (query) =>
    Promise.all(
      [osint.getThreatsPart, osint.getNewsPart, osint.getCvePart].map(
        async (part) => (await call(part, { query })).outcome,
      ),
    );
  expect(await outcomesOf('kendali.example')).toEqual(Array(3).fill('no_source'));
  expect(new Set(await results())).toEqual(new Set(['no_source']));

  await ronda.import('threatfox', abuseTable([ioc(1, 'kendali.example', 'domain')]));
  await ronda.import('openphish', 'https://umpan.example/a\n');
  await ronda.import(
    'rss',
    rssFeed('<title>Kabar</title><description>kendali.example memakai CVE-2099-1001</description>'),
  );
  await ronda.import('nvd', nvdPage([nvdCve('CVE-2099-1001'), nvdCve('CVE-2099-1002')]));
  await ronda.import('kev', kevCatalogue('2026-01-05T00:00:00Z', { cveID: 'CVE-2099-1001' }));
  services.heard();
  expect(await outcomesOf('kendali.example')).toEqual(['found', 'found', 'nothing_found']);
  expect(await outcomesOf('CVE-2099-1001')).toEqual(['nothing_found', 'found', 'found']);
  expect(await results()).toEqual([
    ...[
      'host_listed',
      'host_listed',
      'not_listed',
      'exploited_cve',
      'known_cve',
      'not_listed',
      'other_pages',
      'other_pages',
    ],
  ]);
  const csv = Buffer.from((await call(osint.exportCheck, { text, format: 'csv' })).content).toString();
  expect(csv).toMatch(/"kendali\[\.\]example","Domain","[^"]+","Cobalt Strike","ThreatFox"/);
  expect(csv).toMatch(/\n"2 /);
  expect(csv).not.toMatch(/umpan|OpenPhish/);
  expect(services.heard()).toEqual([]);

  await ronda.import('threatfox', '<html>502</html>');
  expect((await results()).slice(1, 3)).toEqual(['host_listed', 'source_failing']);
  expect(await call(osint.getThreatsPart, { query: 'bersih.example' })).toMatchObject({
    outcome: 'source_failing',
    failingSources: ['ThreatFox'],
  });
});
