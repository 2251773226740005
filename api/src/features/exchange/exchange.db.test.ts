import { hash } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { activity } from '#core/audit/activity.ts';
import { datasets } from '#core/intel/datasets.ts';
import { expire } from '#core/intel/expire.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { sql } from '#platform/db/sql.ts';
import { DAY, fromNow } from '#platform/time.ts';
import { collectionIds } from '#shared/catalog/exchange.ts';
import { allowName, draftTakedown, trackLookalike } from '#shared/contract/brand.ts';
import { exportStix, getExchange, listBlocklists } from '#shared/contract/exchange.ts';
import { listFindings, updateFinding } from '#shared/contract/findings.ts';
import { failureOf } from '#test/client.ts';
import { feedReader, reportsOf } from '#test/exchange.ts';
import { startInstallation } from '#test/installation.ts';
import { abuseTable, ioc, mispEvent, stamp, stixIndicator, uuid } from '#test/threat-fixtures.ts';
import { forgetJob, publishJob } from './jobs.ts';
import { catchUp } from './journal/catch-up.ts';
import { openJournal } from './journal/journal.ts';

const TAXII = 'application/taxii+json;version=2.1';
const THREATS = `/taxii2/root/collections/${collectionIds.threats}`;

let ronda;
let owner;
let reader;
beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Satu', { domains: ['banksentosa.example'], brands: ['Bank Sentosa'] });
  reader = await feedReader(ronda, owner);
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function removeSources(where = {}) {
  for (const { id } of await datasets(ronda.context.corpus).findAll({ where })) await removeDataset(ronda.context, id);
}
afterEach(async () => {
  vi.useRealTimers();
  await removeSources();
  await ronda.context.db.execute(sql`DELETE FROM exchange_journals`);
});

const attributes = (pairs) =>
  pairs.map(([type, value, more], index) => ({ uuid: uuid(100 + index), type, value, to_ids: true, ...more }));
const importMisp = (pairs, more, options) =>
  ronda.import('misp', JSON.stringify(mispEvent(1, attributes(pairs), more)), options);
const importDomains = (names, options) => ronda.import('phishing-database', names.join('\n'), options);
const bundle = (...objects) => JSON.stringify({ type: 'bundle', objects });
const domains = (count, label = 'jahat') => Array.from({ length: count }, (_, index) => `${label}${index}.example`);
const namesOf = (objects) => objects.map(({ name }) => name);
const travel = (days) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * DAY });

describe('keys', () => {
  const paths = [
    `${THREATS}/objects/`,
    '/feeds/misp/manifest.json',
    '/feeds/blocklists/ips.txt',
    '/feeds/stix/threats.json',
  ];
  const statusesOf = ({ request }, init) => Promise.all(paths.map(async (path) => (await request(path, init)).status));

  test('are taken as each tool sends them, and no other way', async () => {
    const { secret, request } = reader;
    for (const authorization of [`bearer ${secret}`, `Basic ${btoa(`siapa:${secret}`)}`, secret])
      expect(await statusesOf(reader, { headers: { authorization } })).toEqual([200, 200, 200, 200]);
    for (const authorization of ['', 'Basic !', `Bearer ${owner.call.token}`, `Digest ${secret}`])
      expect(await statusesOf(reader, { headers: { authorization } })).toEqual([401, 401, 401, 401]);
    const inAddress = await request(`/feeds/blocklists/ips.txt?key=${secret}`, { headers: { authorization: '' } });
    expect([inAddress.status, inAddress.headers.get('www-authenticate')]).toEqual([
      401,
      'Basic realm="Ronda", Bearer realm="Ronda"',
    ]);
  });

  test('need to export, and to see the data', async () => {
    const viewer = await ronda.addMember(owner, 'viewer');
    const findingsOnly = await feedReader(ronda, owner, { scopes: ['export', 'findings.view'] });
    for (const refused of [
      await feedReader(ronda, viewer),
      await feedReader(ronda, owner, { scopes: ['search'] }),
      findingsOnly,
    ])
      expect(await statusesOf(refused)).toEqual([403, 403, 403, 403]);
    const { collections } = await findingsOnly.json('/taxii2/root/collections/');
    expect(collections.map(({ alias, can_read }) => [alias, can_read])).toEqual([
      ['threats', false],
      ['lookalikes', true],
      ['findings', true],
    ]);
    const threatsOnly = await ronda.addKey(owner, { scopes: ['export', 'search'] });
    expect((await failureOf(threatsOnly.call(exportStix, { collection: 'findings' }))).status).toBe(403);
  });

  test('are held to their rate, and their reading is logged once a day', async () => {
    const slow = await feedReader(ronda, owner, { name: 'Lambat', requestsPerMinute: 10 });
    for (let count = 0; count < 10; count++) await slow.text(`${THREATS}/manifest/`);
    const refused = await slow.request('/taxii2/');
    expect([(await refused.json()).http_status, Number(refused.headers.get('retry-after')) > 0]).toEqual(['429', true]);
    const log = await activity(ronda.context.db).findAll({
      where: { organisationId: owner.organisationId, action: 'exchangeRead' },
    });
    expect(log.map(({ details }) => details).filter(({ apiKey }) => apiKey === 'Lambat')).toEqual([
      { apiKey: 'Lambat', address: '/taxii2/root/collections/threats' },
    ]);
  });
});

describe('TAXII', () => {
  test('leads from discovery to an object, its versions and its manifest', async () => {
    await importDomains(domains(3));
    const discovery = await reader.request('/taxii2/', { headers: { accept: TAXII } });
    expect(discovery.headers.get('content-type')).toBe(TAXII);
    const root = new URL((await discovery.json()).api_roots[0]).pathname;
    expect((await reader.json(root)).versions).toEqual([TAXII]);
    expect(await reader.json(`${THREATS}/`)).toEqual((await reader.json(`${root}collections/`)).collections[0]);

    const { objects } = await reader.json(`${THREATS}/objects/`);
    const [, { id, modified }] = objects;
    expect(await reader.json(`${THREATS}/objects/${id}/`)).toEqual({ more: false, objects: [objects[1]] });
    expect(await reader.json(`${THREATS}/objects/${id}/versions/`)).toEqual({ more: false, versions: [modified] });
    const manifest = await reader.request(`${THREATS}/manifest/`);
    const records = (await manifest.json()).objects;
    expect(records[1]).toEqual({
      id,
      version: modified,
      date_added: expect.stringMatching(/\.\d{6}Z$/),
      media_type: 'application/stix+json;version=2.1',
    });
    expect(['first', 'last'].map((end) => manifest.headers.get(`x-taxii-date-added-${end}`))).toEqual([
      records[0].date_added,
      records[2].date_added,
    ]);

    const filters = {
      [`match[id]=${id},indicator--${uuid(1)}`]: 1,
      [`match[id]=${id.replace('indicator', 'malware')}`]: 0,
      'match[type]=malware,indicator': 3,
      'match[type]=malware': 0,
      'match[spec_version]=2.0': 0,
      'match[version]=all': 3,
      [`match[version]=${modified}`]: 3,
      'match[version]=2020-01-01T00:00:00Z': 0,
      'match[unknown]=1': 3,
      'added_after=2020-01-01T07:00:00+07:00': 3,
      'added_after=9999-01-01T00:00:00Z': 0,
      [`added_after=${records[0].date_added}`]: 2,
    };
    for (const [query, count] of Object.entries(filters))
      expect((await reader.json(`${THREATS}/objects/?${query}`)).objects?.length ?? 0, query).toBe(count);
  });

  test.each([
    ...[
      'limit=0',
      'limit=x',
      'next=-1',
      'limit=1&limit=2',
      'added_after=2026-02-30T00:00:00Z',
      'match[version]=new',
    ].map((query) => [400, `${THREATS}/objects/?${query}`, {}]),
    [400, `${THREATS}/objects/%E0%A4%A/`, {}],
    [401, '/taxii2/', { headers: { authorization: '' } }],
    [403, `${THREATS}/objects/`, { method: 'POST', body: '{"objects":[]}' }],
    [403, `${THREATS}/objects/indicator--${uuid(1)}/`, { method: 'DELETE' }],
    [404, `${THREATS}/objects/indicator--${uuid(1)}/`, {}],
    [404, '/taxii2/root/collections/tiada/objects/', {}],
    [404, `/taxii2/root/status/${uuid(1)}/`, {}],
    [406, '/taxii2/', { headers: { accept: 'application/taxii+json;version=2.0' } }],
  ])('answers %i to %s in its own form', async (status, path, init) => {
    const response = await reader.request(path, init);
    expect([response.status, response.headers.get('content-type'), await response.json()]).toMatchObject([
      status,
      TAXII,
      { title: expect.not.stringMatching(/^errors\./), http_status: String(status) },
    ]);
  });

  test('pages and polls without a gap or a repeat while the clock stands still or goes back', async () => {
    travel(0);
    const poll = reader.poller('threats', 400);
    await importDomains(domains(1100));
    const { db } = ronda.context;
    const journal = await openJournal(db, 'threats', owner.organisationId);
    await Promise.all([1, 2].map(() => catchUp(ronda.context, journal, new AbortController().signal)));
    expect(namesOf(await poll())).toEqual(domains(1100));
    expect(await poll()).toEqual([]);

    const first = await reader.json(`${THREATS}/objects/?limit=5000`);
    travel(-1);
    await importDomains(['baru.example']);
    const second = await reader.json(`${THREATS}/objects/?limit=5000&next=${first.next}`);
    expect([first.objects.length, first.more, second.more]).toEqual([1000, true, false]);
    expect(namesOf([...first.objects, ...second.objects])).toEqual([...domains(1100), 'baru.example']);
    expect(namesOf(await poll())).toEqual(['baru.example']);
    expect((await reader.mispEvents()).map(({ Event }) => Event.Attribute.length)).toEqual([1000, 101]);
  });
});

describe('an indicator', () => {
  const link = 'http://jahat.example/a.exe';
  const urlhaus = () =>
    abuseTable([{ id: 1, dateadded: '2026-01-05 00:00:00', url: link, url_status: 'online', tags: 'Mozi,elf' }], {
      updated: stamp(0),
    });

  test('keeps its id while it lapses and returns, and is not sent again for being confirmed', async () => {
    const poll = reader.poller('threats');
    await ronda.import('urlhaus', urlhaus());
    const [fresh] = await poll();
    expect(fresh).toMatchObject({
      pattern: `[url:value = '${link}']`,
      labels: ['Mozi', 'malware', 'elf'],
      external_references: [{ source_name: 'URLhaus', url: expect.stringContaining('abuse.ch') }],
    });
    travel(2);
    await ronda.import('urlhaus', urlhaus());
    expect(await poll()).toEqual([]);
    travel(2);
    expect([await poll(), await reader.blocklist('urls')]).toEqual([[], [link]]);

    travel(2);
    const [lapsed] = await poll();
    expect([lapsed.id, new Date(lapsed.valid_until) < new Date(), lapsed.revoked]).toEqual([fresh.id, true, undefined]);
    expect(await reader.blocklist('urls')).toEqual([]);
    expect((await reader.mispEvents())[0].Event.Attribute).toMatchObject([{ to_ids: false, deleted: false }]);
    await ronda.import('urlhaus', urlhaus());
    expect(await poll()).toEqual([
      {
        ...fresh,
        modified: expect.any(String),
      },
    ]);
  });

  test.each([
    ['its source takes it back', () => importMisp([['domain', 'jahat.example', { deleted: true }]])],
    ['its source is removed', () => removeSources()],
    ['it expires', () => expire(ronda.context, 'threat', fromNow(9 * DAY), new AbortController().signal)],
  ])('is withdrawn when %s, and comes back under a new id', async (_, withdraw) => {
    travel(0);
    const poll = reader.poller('threats');
    await importMisp([['domain', 'jahat.example']]);
    const [[first], [{ Event: before }]] = [await poll(), await reader.mispEvents()];
    await withdraw();
    const [[revoked], [{ Event: after }]] = [await poll(), await reader.mispEvents()];
    expect(revoked).toMatchObject({ id: first.id, created: first.created, pattern: first.pattern, revoked: true });
    expect([revoked.modified > first.modified, after.timestamp > before.timestamp]).toEqual([true, true]);
    expect(after.Attribute).toMatchObject([
      { uuid: before.Attribute[0].uuid, deleted: true, timestamp: after.timestamp },
    ]);
    expect([await reader.blocklist('domains'), await reader.text('/feeds/misp/hashes.csv')]).toEqual([[], '']);
    const { content } = await owner.call(exportStix, { collection: 'threats' });
    expect(JSON.parse(Buffer.from(content)).objects).toBeUndefined();

    await importMisp([['domain', 'jahat.example', { deleted: false }]]);
    await ronda.runJob(publishJob);
    const [again] = await poll();
    expect([again.id === first.id, again.revoked]).toEqual([false, undefined]);
    await ronda.runJob(forgetJob);
    expect(await reader.objects('threats')).toHaveLength(2);
    travel(181);
    await ronda.runJob(forgetJob);
    expect(await reader.objects('threats')).toMatchObject([{ id: again.id }]);
  });

  test('is passed on only as its unrestricted sources tell it', async () => {
    const amber = 'marking-definition--f88d31f6-486f-44da-b317-01333bde0b82';
    const own = { type: 'marking-definition', id: `marking-definition--${uuid(9)}`, definition: { tlp: 'red' } };
    const named = (number, more) => stixIndicator(number, `[domain-name:value = 'rahasia${number}.example']`, more);
    await ronda.import('openphish', 'https://rahasia.example/masuk');
    await importMisp(
      [
        ['domain', 'rahasia.example'],
        ['domain', 'umum.example', { comment: 'rahasia' }],
      ],
      { Tag: [{ name: 'tlp:amber+strict' }] },
    );
    await ronda.import(
      'stix',
      bundle(
        named(1, { object_marking_refs: [amber] }),
        named(2, { granular_markings: [{ marking_ref: amber, selectors: ['pattern'] }] }),
        named(3, { object_marking_refs: [own.id] }),
        named(4, { labels: ['TLP:RED'] }),
        own,
      ),
    );
    await importDomains(['umum.example']);
    const everything = JSON.stringify([
      await reader.poller('threats')(),
      await reader.mispEvents(),
      await reader.blocklist('domains'),
      await reader.blocklist('urls'),
    ]);
    expect(everything).not.toMatch(/rahasia|OpenPhish/);
    expect(await reader.blocklist('domains')).toEqual(['umum.example']);
    expect((await owner.call(getExchange, {})).collections[0]).toMatchObject({ total: 1, leftOut: { restricted: 6 } });
  });

  test('keeps TLP:GREEN, and is withdrawn without its value once it turns amber', async () => {
    const green = ['marking-definition--34098fce-860f-48ae-8e50-ebd3cc5e41da'];
    const version = (more) => bundle(stixIndicator(1, "[domain-name:value = 'rahasia.example']", more));
    const poll = reader.poller('threats');
    await ronda.import('stix', version({ object_marking_refs: green }));
    const [first] = await poll();
    expect(first.object_marking_refs).toEqual(green);
    await ronda.import('stix', version({ labels: ['tlp:amber'] }));
    const withdrawals = await poll();
    expect(withdrawals).toMatchObject([{ id: first.id, revoked: true }]);
    expect(JSON.stringify([withdrawals, await reader.mispEvents()])).not.toContain('rahasia');
  });

  test("is read back by Ronda's own importers", async () => {
    await importMisp([
      ['url', "https://jahat.example/o'neil?a=b\\c"],
      ['domain', 'jahat.example', { Tag: [{ name: 'phishing' }] }],
      ['ip-dst|port', '2001:db8::7|8443'],
      ['ip-dst', '203.0.113.7'],
      ['sha256', 'a'.repeat(64), { Tag: [{ name: 'misp-galaxy:malpedia="Vidar"' }] }],
      ['email-src', 'penipu@jahat.example'],
      ['filename', "C:\\faktur 'baru'.exe"],
    ]);
    const essence = async () =>
      (await reportsOf(ronda)).map(({ feed, type, value, status }) => ({ feed, type, value, status }));
    const original = await essence();
    const events = await reader.mispEvents();
    const exported = {
      stix: Buffer.from((await owner.call(exportStix, { collection: 'threats' })).content).toString(),
      misp: JSON.stringify(events),
    };
    expect((await reader.text('/feeds/misp//hashes.csv')).split('\n')).toEqual(
      expect.arrayContaining(
        ['2001:db8::7', '8443', 'jahat.example'].map((value) => `${hash('md5', value)},${events[0].Event.uuid}`),
      ),
    );
    for (const [format, text] of Object.entries(exported)) {
      await removeSources();
      expect((await ronda.import(format, text)).counts).toMatchObject({ added: 7, rejected: 0 });
      expect(await essence()).toEqual(original);
    }
    expect((await reportsOf(ronda))[4].families).toEqual(['Vidar']);
  });
});

test('a blocklist has each line once, and nothing that would stop more than the threat', async () => {
  const long = `https://jahat.example/${'panjang/'.repeat(30)}`;
  const other = await ronda.addOrganisation('Lain', { domains: ['lain.example'] });
  await other.call(allowName, { value: 'portal.mitra.example', note: '' });
  await claims(ronda.context.db).create({
    organisationId: other.organisationId,
    kind: 'range',
    value: '198.51.100.0/24',
    status: 'verified',
    token: '',
  });
  const listed = {
    domain:
      'jahat.example toko.weebly.com weebly.com docs.google.com duckdns.org fleek.co co.id printer.local www.lain.example mitra.example a.portal.mitra.example lain.mitra.example',
    'ip-dst': '203.0.113.7 2001:db8::7 198.51.100.9 10.0.0.1 127.0.0.1 100.64.0.1 0.0.0.0 fd00::1 ::ffff:192.168.0.1',
    url: `${long}a ${long}b https://bit.ly/contoh https://bit.ly/ https://mega.nz/#contoh http://192.168.1.1/a http://198.51.100.9/a https://lain.example/a https://jahat.example/?token=abc`,
    md5: `${'b'.repeat(32)} ${hash('md5', '')}`,
  };
  await importMisp([
    ...Object.entries(listed).flatMap(([type, values]) => values.split(' ').map((value) => [type, value])),
    ['domain', 'konteks.example', { to_ids: false }],
  ]);
  await ronda.import(
    'threatfox',
    abuseTable([ioc(1, '203.0.113.7:443', 'ip:port'), ioc(2, 'jahat.example', 'domain')]),
  );
  await importDomains(['jahat.example']);
  await importDomains(['contoh.example'], { isSample: true });

  const { blocklist } = await feedReader(ronda, other);
  expect(await blocklist('domains')).toEqual(['jahat.example', 'lain.mitra.example', 'toko.weebly.com']);
  expect(await blocklist('ips')).toEqual(['2001:db8::7', '203.0.113.7']);
  expect((await blocklist('urls')).sort()).toEqual(['https://bit.ly/contoh', `${long}a`, `${long}b`]);
  expect(await blocklist('hashes')).toEqual(['b'.repeat(32)]);
  expect((await other.call(listBlocklists, {})).items.map(({ total, spared }) => [total, spared])).toEqual([
    [2, 1],
    [3, 3],
    [3, 2],
    [1, 0],
  ]);
  expect(await reader.blocklist('domains')).toContain('www.lain.example');
  expect((await reader.objects('threats')).find(({ name }) => name === 'contoh.example').labels).toContain('sample');
});

test('a list that has never been whole is refused, not cut short', async () => {
  await importDomains(domains(2));
  vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(AbortSignal.abort());
  const response = await reader.request('/feeds/blocklists/domains.txt');
  expect([response.status, response.headers.get('retry-after')]).toEqual([503, '60']);
  expect(await reader.blocklist('domains')).toEqual(domains(2));
});

test('lookalikes are shared with their organisation alone, while they are dangerous or confirmed', async () => {
  const outsider = await feedReader(ronda, await ronda.addOrganisation('Dua'));
  const poll = reader.poller('lookalikes');
  await importDomains(['banksentosa-login.example']);
  await ronda.import('openphish', 'https://banksentosa-rahasia.example/');
  await ronda.patrol();
  const { id } = await owner.call(trackLookalike, { domain: 'banksentossa.example' });
  const [listed, ...others] = await poll();
  expect([listed, others]).toMatchObject([
    { name: 'banksentosa-login.example', external_references: [{ source_name: 'Phishing.Database' }] },
    [],
  ]);

  await owner.call(draftTakedown, { id, locale: 'en', recipient: 'registrar' });
  expect(await poll()).toMatchObject([
    { name: 'banksentossa.example', labels: ['phishing', 'lookalike', 'confirmed'] },
  ]);
  expect(await reader.blocklist('domains')).toEqual(['banksentosa-login.example', 'banksentossa.example']);
  expect(JSON.stringify(await reader.mispEvents())).toContain('banksentossa');
  expect(JSON.stringify(await reader.objects('findings'))).not.toContain('rahasia');
  for (const stranger of [outsider, await feedReader(ronda, owner, { scopes: ['search', 'export'] })])
    expect(JSON.stringify([await stranger.blocklist('domains'), await stranger.mispEvents()])).not.toContain(
      'banksentossa',
    );
  expect(await outsider.objects('lookalikes')).toEqual([]);

  const [finding] = (await owner.call(listFindings, { query: 'login' })).items;
  await owner.call(updateFinding, { id: finding.id, status: 'false-positive', comment: 'Milik mitra' });
  await owner.call(allowName, { value: 'banksentossa.example', note: '' });
  expect((await poll()).map(({ revoked }) => revoked)).toEqual([true, true]);
});

test('findings follow triage, verification and removal, and hold no password', async () => {
  const member = await ronda.addOrganisation('Tiga', { domains: ['tiga.example'] });
  const own = await feedReader(ronda, member);
  const poll = own.poller('findings', 1);
  await ronda.import('combo', 'ani@tiga.example:sandi-ani-77\nbudi@tiga.example:sandi-budi-77');
  await ronda.patrol();
  const [identity, ...first] = await poll();
  expect(identity).toMatchObject({ type: 'identity', name: 'Tiga' });
  expect((await own.json('/taxii2/root/collections/findings/objects/?match[type]=report')).objects).toEqual(first);
  expect(first).toMatchObject(
    ['ani', 'budi'].map((name) => ({
      type: 'report',
      object_refs: [identity.id],
      name: expect.stringContaining(`${name}@tiga.example`),
    })),
  );
  const stored = await ronda.context.db.select(sql`SELECT * FROM exchange_entries`);
  expect([JSON.stringify(first).includes('sandi-'), JSON.stringify(stored).includes('tiga.example')]).toEqual([
    false,
    false,
  ]);
  const { content } = await member.call(exportStix, { collection: 'findings' });
  expect(JSON.parse(Buffer.from(content)).objects).toEqual([identity, ...first]);
  const { organisationId } = member;
  expect(await activity(ronda.context.db).count({ where: { organisationId, action: 'stixExported' } })).toBe(1);
  expect((await reader.request(`/taxii2/root/collections/findings/objects/${first[0].id}/`)).status).toBe(404);

  await member.call(updateFinding, {
    id: Number(first[0].external_references[0].external_id),
    status: 'investigating',
  });
  expect(await poll()).toMatchObject([{ id: first[0].id, labels: expect.arrayContaining(['status:investigating']) }]);

  const verify = (status) => claims(ronda.context.db).update({ status }, { where: { organisationId } });
  await verify('lapsed');
  const hidden = await poll();
  expect(hidden.map(({ id }) => id).sort()).toEqual(first.map(({ id }) => id).sort());
  expect(hidden.map(({ revoked, name, description }) => [revoked, name, description])).toEqual(
    Array(2).fill([true, 'Withdrawn finding', undefined]),
  );
  await verify('verified');
  expect(namesOf(await poll()).sort()).toEqual(namesOf(first));
  await removeSources();
  expect(await poll()).toMatchObject([{ revoked: true }, { revoked: true }]);
  expect(await poll()).toEqual([]);
});
