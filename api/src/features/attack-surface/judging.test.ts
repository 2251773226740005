import { expect, test } from 'vitest';
import { gradeOf } from '#core/attack-surface/grade.ts';
import { configurationProblems } from '#core/attack-surface/rules.ts';
import { installedOn } from '#core/attack-surface/software.ts';
import { daysAgo } from '#test/fixtures.ts';
import { withinLimit } from './host-limit.ts';
import { mergeServices } from './merge-services.ts';
import { HostProber } from './probe.ts';
import { readGreeting, readPage } from './read-service.ts';
import { resolveHost, Wildcards } from './resolve-host.ts';

const [A, B] = ['192.0.2.1', '192.0.2.2'];
const service = (port, name, more = {}) => ({ address: A, port, name, technologies: [], ...more });
const probe = (port, state, address = A) => ({ ...service(port, 'tcp'), state, address });
const [database, web] = [service(3306, 'mysql'), service(443, 'https')];

test.each([
  ['refuses', database, [probe(3306, 'refused')], [A], false],
  ['is silent while another answers', database, [probe(3306, 'silent'), probe(80, 'refused')], [A], false],
  ['is silent like all the rest', database, [probe(3306, 'silent'), probe(80, 'silent')], [A], true],
  ['has no route', database, [probe(3306, 'failed'), probe(80, 'refused')], [A], true],
  ['may no longer be probed', database, [probe(80, 'refused')], [A], true],
  ['is on an address that the host has left', database, [probe(80, 'refused', B)], [B], false],
  ['is of a site that has just gone down', web, [probe(443, 'refused')], [A], true],
  ['is of a site long gone', { ...web, closedSince: daysAgo(4).toISOString() }, [probe(443, 'refused')], [A], false],
  ['is of a site whose new address is silent', web, [probe(443, 'silent', B)], [B], true],
])('a known port that %s', (_, known, probes, addresses, isKept) => {
  expect(mergeServices([known], probes, addresses)).toMatchObject(isKept ? [{ port: known.port, isStale: true }] : []);
});

test('a failed handshake keeps the last certificate, at a new address too', () => {
  const known = { ...web, certificate: { fingerprint: 'lama' }, oldTls: ['TLS 1.0'] };
  expect(mergeServices([known], [{ ...web, address: B, state: 'open' }], [B])).toMatchObject([
    { ...known, address: B, isStale: true },
  ]);
});

const codesFor = (services, mail = undefined) =>
  configurationProblems('example.com', {
    zone: mail && { mail },
    hosts: [{ name: 'example.com', alias: 'x.github.io', services }],
  })
    .map(({ reasons: [{ code }] }) => code.replace('asset-', ''))
    .join();
const certified = (from, until, more = {}) => {
  const [validFrom, validUntil, seenAt] = [from, until, 0].map((days) => daysAgo(-days).toISOString());
  return {
    certificate: {
      validFrom,
      validUntil,
      seenAt,
      names: [],
      issuer: 'Uji',
      chain: 'trusted',
      coversHost: true,
      ...more,
    },
  };
};
const answering = (status, headers, body = '', scheme = 'https') =>
  readPage(
    { status, headers: { 'content-type': 'text/html', ...headers }, body },
    new URL(`${scheme}://example.com`),
    'x.github.io',
  );

test.each([
  [{ ...web, ...certified(-80, 10) }, 'certificate-expiring'],
  [{ ...web, ...certified(-2, 4) }, ''],
  [{ ...web, ...certified(2, 90) }, 'certificate-early'],
  [{ ...web, ...certified(-9, 80, { coversHost: false, chain: 'incomplete' }) }, 'certificate-name,chain-incomplete'],
  [service(993, 'tls', { ...certified(-9, 80, { coversHost: false }), oldTls: ['TLS 1.0'] }), 'tls-old'],
  [service(80, 'http', answering(200, {}, '', 'http')), 'plain-http,headers-missing'],
  [service(80, 'http', answering(301, { location: 'https://example.com' }, '', 'http')), ''],
  [{ ...web, ...answering(404, {}, "There isn't a GitHub Pages site here.") }, 'alias-unclaimed'],
  [{ ...web, ...answering(404, {}, 'NoSuchBucket') }, ''],
])('service %# has the problems "$1"', (offered, expected) => {
  expect(codesFor([offered])).toBe(expected);
});

test.each([
  ['softfail', { policy: 'quarantine' }, ''],
  ['unknown', { policy: 'unknown' }, ''],
  ['pass', { policy: 'reject', percent: 10 }, 'spf-open,dmarc-weak'],
  ['too_many_lookups', { policy: 'several' }, 'spf-broken,dmarc-broken'],
  ['missing', { policy: 'none' }, 'spf-missing,dmarc-weak'],
])('SPF %s with DMARC %o', (policy, dmarc, expected) => {
  expect(codesFor([], { spf: { policy, records: [] }, dmarc: { ...dmarc, records: [] } })).toBe(expected);
});

const greeted = (text) => service(25, 'smtp', readGreeting(Buffer.from(text), 'smtp'));
const served = (status, headers) => ({ ...web, ...answering(status, headers) });
const exim = greeted('220 surat ESMTP Exim 4.92');
const stack = { server: 'nginx/1.10.3', 'x-powered-by': 'PHP/5.6.40' };

test.each([
  ['is too busy', exim, greeted('421 Too many connections'), ['4.92']],
  ['drops its name from its greeting', exim, greeted('220 surat ESMTP'), ['4.92']],
  ['is replaced', exim, greeted('220 surat ESMTP Postfix'), []],
  ['drops its headers', served(200, stack), served(200, {}), ['1.10.3', '5.6.40']],
  ['names another server', served(200, stack), served(200, { server: 'gunicorn' }), []],
  ['asks for a password', served(200, stack), served(401, { server: 'nginx/1.10.3' }), ['1.10.3', '5.6.40']],
  ['forbids, and is then down', served(403, stack), served(502, { server: 'cloudflare' }), ['1.10.3', '5.6.40']],
  ['forbids, and is updated', served(403, stack), served(403, { server: 'nginx/1.26.0' }), ['1.26.0']],
])('the versions of a server that %s', (_, known, now, versions) => {
  const [{ technologies }] = mergeServices([known], [{ ...now, state: 'open' }], [A]);
  expect(technologies.flatMap(({ version }) => version ?? [])).toEqual(versions);
});

test.each([
  ['the first is down', A, [B], [A, B]],
  ['the first is back', B, [A, B], [B]],
])('of two outside addresses, neither answers for the other when %s', async (_, address, up, expected) => {
  const prober = { fetch: async (target) => ({ state: up.includes(target.address) ? 'open' : 'silent' }) };
  const hostProber = new HostProber(prober, { webPorts: [{ port: 443, name: 'https' }], otherPorts: [] });
  const known = [{ ...web, address, certificate: { fingerprint: 'lama' } }];
  const addresses = [A, B].map((each) => ({ address: each, reach: 'outside' }));
  const probes = await hostProber.probe({ name: 'example.com' }, addresses, known);
  expect(mergeServices(known, probes, [A, B]).map((each) => each.address)).toEqual(expected);
});

test("a packet that is lost on one host's turn does not close another's port", async () => {
  const states = ['silent', 'open'];
  const prober = { knock: async () => ({ state: states.shift() }) };
  const hostProber = new HostProber(prober, { webPorts: [], otherPorts: [{ port: 6379, name: 'redis' }] });
  const addresses = [{ address: A, reach: 'approved' }];
  await hostProber.probe({ name: 'baru.example.com' }, addresses, []);
  expect(await hostProber.probe({ name: 'example.com' }, addresses, [service(6379, 'redis')])).toMatchObject([
    { state: 'open' },
  ]);
});

test.each([
  ['', 'Dropbear', 'dropbear_ssh_project', 'dropbear_ssh'],
  ['', 'apache', 'apache', 'http_server'],
  ['', 'Laravel', 'laravel', 'framework'],
  ['', 'OJS', undefined, 'open_journal_systems'],
  ['Contoh', 'Express', 'Contoh', 'Express'],
])('declared "%s %s" is matched as %s %s', (vendor, product, ...expected) => {
  const [installed] = installedOn({ name: 'example.com', services: [] }, [{ vendor, product, version: '1' }]);
  expect([installed.vendor, installed.product]).toEqual(expected);
});

test("a certificate's own text is no link", () => {
  const more = { coversHost: false, chain: 'self-signed', names: ['lain.example'], issuer: 'https://lain.example' };
  const hosts = [{ name: 'example.com', services: [{ ...web, ...certified(-9, 80, more) }] }];
  expect(configurationProblems('example.com', { hosts }).map(({ reasons }) => reasons[0].value)).toEqual([
    'lain[.]example',
    'hxxps://lain[.]example',
  ]);
});

test('a header that is there but switched off counts as missing', () => {
  const headers = { 'strict-transport-security': 'max-age=0', 'content-security-policy': "frame-ancestors 'self'" };
  expect(answering(200, headers).page.missingHeaders).toEqual(['Strict-Transport-Security', 'X-Content-Type-Options']);
});

test('many small problems cost less than one grave one', () => {
  const gradeFor = (severity, count, isPossible = false) =>
    gradeOf([{ kind: 'asset-web', severity, count, isPossible }]);
  expect(
    [gradeFor('low', 400), gradeFor('critical', 1), gradeFor('critical', 1, true), gradeFor('critical', 90)].map(
      ({ letter, score }) => letter + score,
    ),
  ).toEqual(['A97', 'D60', 'B80', 'F40']);
});

test('a wildcard that answers from a pool explains an address that it has not given yet', async () => {
  let count = 10;
  const wildcards = new Wildcards({ records: async (_, type) => (type === 'A' ? [`192.0.2.${count++}`] : []) });
  expect(await wildcards.explains('a.example.com', { addresses: [A] })).toBe('maybe');
  expect(await wildcards.explains('b.example.com', { addresses: [A], alias: 'lain.example' })).toBe('no');
});

test('names that only a wildcard answers leave room for a host of its own, in later scans too', () => {
  const echoes = Array.from({ length: 600 }, (_, index) => ({ name: `h${index}.example.com`, isWildcard: true }));
  const own = { name: 'zona.example.com', isWildcard: false };
  const known = new Map(withinLimit(echoes, new Map()).map((host) => [host.name, host]));
  expect(withinLimit([...echoes, own], known)).toEqual([...echoes.slice(0, 400), own]);
});

test('an alias whose target has records of another type is not dangling', async () => {
  const records = async (_, type) => (type === 'CNAME' ? ['txt.example.net'] : []);
  expect(await resolveHost({ records }, 'a.example.com')).toMatchObject({
    alias: 'txt.example.net',
    isDangling: false,
  });
});
