// Through the npm client `hibp`, as it is published.
import * as hibp from 'hibp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { datasets } from '#core/intel/datasets.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { getQuota } from '#shared/contract/search.ts';
import { breach, folderOf, lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { stealerLog } from '#test/stealer-logs.ts';

const toko = breach('Toko', {
  Domain: 'toko.example',
  PwnCount: 12,
  ModifiedDate: '2024-06-01T00:00:00Z',
  Description: 'Tas &amp; <a href="https://example.org">sepatu</a> &lt;img src=x&gt;',
  LogoPath: 'https://logos.example/Toko.png',
  DataClasses: ['Email addresses', 'Names'],
});
const spam = breach('Sampah', { IsSpamList: true, IsVerified: false, AddedDate: '2024-07-01T00:00:00Z' });

let ronda;
let owner;
let open;
let keyed;
let beforeAnySource;

const keyOf = async (member, fields) => ({ ...open, apiKey: (await ronda.addKey(member, fields)).secret });
const datasetNamed = (name) => datasets(ronda.context.corpus).findOne({ where: { name } });
const titlesOf = (breaches) => breaches.map(({ Title }) => Title).sort();

async function get(path, { apiKey } = keyed, headers = {}) {
  const response = await fetch(open.baseUrl + path, {
    headers: { ...headers, ...(apiKey && { 'hibp-api-key': apiKey }) },
  });
  return { status: response.status, headers: response.headers, body: await response.json() };
}
const refusalOf = (...request) => get(...request).then(({ status, body }) => `${status} ${body.code}`);

beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Satu', { domains: ['example.com', 'example.net'] });
  open = { baseUrl: `${ronda.origin}/api/v3` };
  keyed = await keyOf(owner);
  beforeAnySource = [
    await refusalOf('/breachedaccount/budi@example.com'),
    await refusalOf('/stealerlogsbyemaildomain/example.com'),
    (await hibp.subscribedDomains(keyed))[0].PwnCount,
  ];

  await ronda.import('hibp-breaches', [toko, spam]);
  await ronda.import('hibp-accounts', [
    { ...toko, Accounts: ['budi@example.com', 'asing@example.org'] },
    { ...spam, Accounts: ['budi@example.com', 'sari@example.com'] },
    { ...breach('Kencan', { IsSensitive: true }), Accounts: ['dewi@example.com'] },
  ]);
  const breachDate = new Date('2023-03-04');
  await ronda.import('combo', 'budi@example.com:sandi-satu\nrina@mail.example.com:sandi-dua', {
    name: 'Forum Umum',
    facts: { breachDate, isPublic: true },
  });
  await ronda.import('combo', 'budi@example.com:sandi-tiga\n__proto__@example.com:sandi-empat', {
    name: 'Mitra Rahasia',
    facts: { breachDate, details: 'Dari <mitra>', dataClasses: ['Gaji'] },
  });
  await ronda.import('combo', 'budi@example.com:sandi-lima\ntono@example.com:sandi-enam', { name: 'Berlisensi' });
  await (await datasetNamed('Berlisensi')).update({ isRestricted: true });
  const logins = [
    ['https://vpn.example.com:8443/masuk', 'budi@example.com', 'sandi-a'],
    ['https://bank.example/login', 'budi@example.com', 'sandi-b'],
    ['https://shop.example.com/', 'pelanggan@example.org', 'sandi-c'],
    ['https://bank.example/login', 'pelanggan@example.org', 'sandi-d'],
    ['https://notexample.com/', 'asing@example.org', 'sandi-e'],
    ['https://vpn.example.com/', 'admin', 'sandi-f'],
  ];
  await ronda.import('stealer', folderOf(stealerLog('RedLine', { logins })), { name: 'Log Curian' });
});
afterAll(() => ronda[Symbol.asyncDispose]());

test("a breach of HIBP's keeps its fields and its credit, and its description stays text", async () => {
  expect(await hibp.breach('tOKO', open)).toEqual({
    ...toko,
    Description: 'Tas &amp; sepatu &lt;img src=x&gt;',
    Attribution: 'Have I Been Pwned (https://haveibeenpwned.com), CC BY 4.0',
    DisclosureUrl: null,
    ...{ IsFabricated: false, IsSensitive: false, IsRetired: false, IsSpamList: false },
    ...{ IsMalware: false, IsSubscriptionFree: false, IsStealerLog: false },
  });
  expect(await hibp.breach('Tiada', open)).toBeNull();
  expect(titlesOf(await hibp.breaches({ ...open, domain: 'TOKO.example' }))).toEqual(['Toko']);
  expect(await hibp.breaches({ ...open, domain: 'tiada.example' })).toEqual([]);
  expect(titlesOf((await get('/Breaches/?isspamlist=True')).body)).toEqual(['Sampah']);
});

test('with no key, or one that may not search, the catalogue holds only what is public', async () => {
  for (const caller of [open, await keyOf(owner, { scopes: ['findings.view'] })]) {
    expect(titlesOf((await get('/breaches', caller)).body)).toEqual(['Forum Umum', 'Sampah', 'Toko']);
    expect(await hibp.latestBreach(caller)).toMatchObject({ Title: 'Forum Umum', BreachDate: '2023-03-04' });
    expect(await hibp.dataClasses(caller)).toEqual(['Email addresses', 'Names']);
    for (const name of ['Kencan', 'MitraRahasia', 'Mitra Rahasia']) expect(await hibp.breach(name, caller)).toBeNull();
  }
  const titles = titlesOf((await get('/breaches')).body);
  expect(titles).toEqual(['Forum Umum', 'Kencan', 'Log Curian', 'Mitra Rahasia', 'Sampah', 'Toko']);
  expect(await hibp.dataClasses(keyed)).toContain('Gaji');
});

test("an account's breaches are names by default, and can be filtered", async () => {
  const names = await hibp.breachedAccount(' Budi@Example.com ', keyed);
  expect(names.map(Object.keys)).toEqual(Array(5).fill(['Name']));
  const whole = (more) => hibp.breachedAccount('budi@example.com', { ...keyed, truncate: false, ...more });
  expect(titlesOf(await whole())).toEqual(['Forum Umum', 'Log Curian', 'Mitra Rahasia', 'Sampah', 'Toko']);
  expect(titlesOf(await whole({ includeUnverified: false }))).not.toContain('Sampah');
  expect(titlesOf(await whole({ domain: 'toko.example' }))).toEqual(['Toko']);
  expect(JSON.stringify(await whole())).not.toContain('sandi-');
  expect(await hibp.breachedAccount('bersih@example.com', keyed)).toBeNull();
  expect(await hibp.breachedAccount('tono@example.com', keyed), 'only in a restricted source').toBeNull();
});

test('every name resolves, tells a caller with no key nothing more, and outlasts an edit', async () => {
  const byAlias = await hibp.breachedDomain('example.com', keyed);
  for (const Name of Object.values(byAlias).flat()) expect(await hibp.breach(Name, keyed)).toMatchObject({ Name });

  const Name = byAlias.budi.find((name) => name.startsWith('MitraRahasia-'));
  expect(await hibp.breach(Name, keyed)).toMatchObject({ PwnCount: 2, Description: 'Dari &lt;mitra&gt;' });
  expect(await hibp.breach(Name, open)).toMatchObject({ Title: Name, PwnCount: 0, DataClasses: [] });
  const dataset = await datasetNamed('Mitra Rahasia');
  await dataset.update({ isPublic: true, details: 'Lain' });
  expect(await hibp.breach(Name, open)).toMatchObject({ Name, Title: 'Mitra Rahasia' });
  await dataset.update({ isPublic: false });
});

test("a domain's aliases leave out its subdomains', and the listing is logged", async () => {
  const byAlias = await hibp.breachedDomain('Example.com', keyed);
  expect(Object.keys(byAlias).sort()).toEqual(['__proto__', 'budi', 'dewi', 'sari']);
  expect(byAlias.sari).toEqual(['Sampah']);
  expect((await owner.call(listActivity, {})).items[0]).toMatchObject({
    action: 'domainListed',
    details: { domain: 'example.com', total: 4, apiKey: 'SIEM' },
  });
  expect(Object.keys(await hibp.breachedDomain('mail.example.com', keyed))).toEqual(['rina']);
  expect(await hibp.breachedDomain('example.net', keyed)).toBeNull();
  expect(await hibp.subscribedDomains(keyed)).toMatchObject([
    { DomainName: 'example.com', PwnCount: 4, PwnCountExcludingSpamLists: 3 },
    { DomainName: 'example.net', PwnCount: 0 },
  ]);
});

test("stealer logs give an employee's sites, and of a customer's only the organisation's own", async () => {
  const sites = ['bank.example', 'vpn.example.com'];
  expect(await hibp.stealerLogsByEmail('budi@example.com', keyed)).toEqual(sites);
  expect(await hibp.stealerLogsByEmail('sari@example.com', keyed)).toBeNull();
  expect(await hibp.stealerLogsByEmail('pelanggan@example.org', keyed)).toEqual(['shop.example.com']);
  expect(await hibp.stealerLogsByEmailDomain('example.com', keyed)).toEqual({ budi: sites });
  expect(await hibp.stealerLogsByWebsiteDomain('example.com', keyed)).toEqual([
    'budi@example.com',
    'pelanggan@example.org',
  ]);
});

test('what is outside the scope is forbidden, whether or not it is breached', async () => {
  for (const path of [
    '/breachedaccount/asing@example.org',
    '/breachedaccount/bersih@example.org',
    '/breacheddomain/example.org',
    '/breacheddomain/notexample.com',
    '/stealerlogsbyemail/asing@example.org',
    '/stealerlogsbyemaildomain/example.org',
    '/stealerlogsbywebsitedomain/bank.example',
  ])
    expect(await refusalOf(path), path).toBe('403 outside_scope');

  const other = await ronda.addOrganisation('Lama', { domains: ['example.com'] });
  await claims(ronda.context.db).update({ status: 'lapsed' }, { where: { organisationId: other.organisationId } });
  await expect(hibp.breachedAccount('budi@example.com', await keyOf(other))).rejects.toThrow('Forbidden');
});

test('no source, a failing source and a route that is not served never read as "not breached"', async () => {
  expect(beforeAnySource).toEqual(['503 no_source', '503 no_source', null]);
  const dataset = await datasetNamed('Forum Umum');
  await dataset.update({ status: 'failed' });
  expect(await refusalOf('/breachedaccount/bersih@example.com')).toBe('503 source_failing');
  expect((await get('/breachedaccount/budi@example.com')).headers.get('ronda-failing-sources')).toBe('1');
  await dataset.update({ status: 'ok' });
  await expect(hibp.pasteAccount('budi@example.com', keyed)).rejects.toThrow('Not Implemented');
});

test('an answer costs one request, a failure and a retry cost nothing, and an empty quota refuses', async () => {
  const member = await ronda.addOrganisation('Hemat', { domains: ['example.com'], requests: 3 });
  const caller = await keyOf(member, { expiresAt: new Date('2099-01-02T03:04:05Z'), requestsPerMinute: 60 });
  for (const path of ['/breachedaccount/a@example.org', '/breachedaccount/a', '/breaches', '/subscribeddomains'])
    await get(path, caller);
  await hibp.breachedAccount('bersih@example.com', caller);
  for (const _ of [1, 2]) await get('/breacheddomain/example.com', caller, { 'idempotency-key': 'sama' });
  expect(await hibp.subscriptionStatus(caller)).toMatchObject({
    Description: 'Requests left: 1',
    SubscribedUntil: '2099-01-02T03:04:05Z',
    Rpm: 60,
  });
  await hibp.stealerLogsByEmail('budi@example.com', caller);
  expect((await member.call(getQuota, {})).remaining).toBe(0);
  expect(await refusalOf('/breachedaccount/budi@example.com', caller)).toBe('403 quota_depleted');
});

test('a search needs a live key that may search, and well-formed input', async () => {
  const path = '/breachedaccount/budi@example.com';
  const viewer = await ronda.addMember(owner, 'viewer');
  const ofLeaver = await keyOf(viewer);
  await viewer.user.update({ state: 'deactivated' });
  expect([
    await refusalOf(path, open),
    await refusalOf('/breaches', { apiKey: 'ronda_key_salah' }),
    await refusalOf(path, await keyOf(owner, { scopes: ['findings.view'] })),
    await refusalOf(path, ofLeaver),
    await refusalOf(`${path}?truncateResponse=mungkin`),
    await refusalOf('/breacheddomain/com'),
    await refusalOf('/breachedaccount/%E0%A4%A'),
  ]).toEqual([
    '401 invalid_key',
    '401 invalid_key',
    '403 permission_denied',
    '403 account_disabled',
    '400 hibp_parameter',
    '400 hibp_domain',
    '400 bad_request',
  ]);
});

test("past its rate a key gets HIBP's 429", async () => {
  const caller = await keyOf(owner, { requestsPerMinute: 10 });
  for (let call = 0; call < 10; call++) await hibp.subscriptionStatus(caller);
  const error = await hibp.breachedAccount('budi@example.com', caller).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(hibp.RateLimitError);
  expect(error.retryAfterSeconds).toBeGreaterThan(0);
  expect(error.message).toBe(`Rate limit is exceeded. Try again in ${error.retryAfterSeconds} seconds.`);
});

test('an account in a path is not logged, be it an address or not', async () => {
  for (const path of ['/BreachedAccount/ratna%40example.com', '/stealerlogsbyemail/ratna', '/pasteaccount/ratna'])
    await get(path);
  const logged = ronda.logLines.join('');
  expect(logged).toContain('/api/v3/BreachedAccount/[redacted]');
  expect(logged).not.toMatch(/ratna|budi|ronda_key_/);
});

test('a domain with more credentials than one batch is listed whole', async () => {
  await ronda.import(
    'combo',
    lines(2001, (n) => `orang${n}@example.net:sandi-${n}`),
  );
  expect(Object.keys(await hibp.breachedDomain('example.net', keyed))).toHaveLength(2001);
});

test('a change to the catalogue shows at once', async () => {
  await ronda.import('hibp-breaches', [{ ...toko, PwnCount: 13, ModifiedDate: '2025-01-01T00:00:00Z' }]);
  expect((await hibp.breach('Toko', open)).PwnCount).toBe(13);
  await (await datasetNamed('Have I Been Pwned')).update({ isRestricted: true });
  expect(await hibp.breach('Toko', open)).toBeNull();
});
