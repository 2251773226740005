import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { organisations } from '#core/access/organisations.ts';
import { searchModules } from '#shared/catalog/modules.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { exportFindings, getFinding, listFindings, updateFinding } from '#shared/contract/findings.ts';
import { addClaim, decideClaim } from '#shared/contract/organisation.ts';
import { getOverview } from '#shared/contract/overview.ts';
import { unmask } from '#shared/contract/search.ts';
import { failureOf } from '#test/client.ts';
import { daysAgo, lines, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';

const ONION = `${'a'.repeat(56)}.onion`;
const LIST = `staf1@example.com:tertanam-1
staf2@mail.example.com:tertanam-2
https://vpn.example.com:8443/masuk?token=tertanam-t:admin_1:tertanam-3
https://toko.example.com/:pelanggan@example.net:tertanam-4
https://example.net/in:staf3@example.com:tertanam-5
https://example.com/:staf4@example.com:tertanam-6
http://192.0.2.7/:router:tertanam-7
android://aGk=@com.example.dompet/:dompet:tertanam-8
http://${ONION}/masuk:staf5@example.com:tertanam-10
lain@notexample.com:tertanam-1
lain@example.com.example.net:tertanam-9
lain@example-com.net:tertanam-9
a@dinas.go.id:tertanam-9
b@sub.kota.go.id:tertanam-9
https://contoh.co.id/:staf6@example.com:tertanam-11
dua@example.org:milik-dua`;

let ronda;
let first;
let second;
const loginsOf = ({ items }) => items.map((item) => item.login).sort();
const unmaskAs = (member, id, segment = 'combo-binder', reason = 'uji') =>
  member.call(unmask, { segment, id, reason, consent: true });
const idOf = async (type, query) => (await first.search('combo-binder', type, query)).items[0].id;

beforeAll(async () => {
  ronda = await startInstallation();
  first = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true });
  second = await ronda.addOrganisation('Dua', { domains: ['example.org'] });
  for (const [kind, value] of [
    ['range', '192.0.2.0/24'],
    ['package', 'com.example.dompet'],
  ]) {
    await first.call(decideClaim, { id: (await first.call(addClaim, { kind, value })).id, approved: true });
    // Claimed too, but never approved.
    await second.call(addClaim, { kind, value });
  }
  await second.call(addClaim, { value: 'example.com' });
  await ronda.import('combo', LIST);
  await ronda.import('combo', LIST, { name: 'Forum Contoh', facts: { breachDate: new Date('2025-02-03') } });
  await ronda.patrol();
});
afterAll(() => ronda[Symbol.asyncDispose]());

const questions = [
  [
    'domain',
    'example.com',
    [
      'admin_1',
      'pelanggan@example.net',
      'staf1@example.com',
      'staf2@mail.example.com',
      'staf3@example.com',
      'staf4@example.com',
      'staf5@example.com',
      'staf6@example.com',
    ],
  ],
  ['domain', 'hxxps://VPN.example[.]com/x', ['admin_1']],
  ['domain', 'example.net', ['pelanggan@example.net', 'staf3@example.com']],
  ['email', ' Staf1@Example.com ', ['staf1@example.com']],
  ['email', '@mail.example.com', ['staf2@mail.example.com']],
  ['email', 'pelanggan@example.net', ['pelanggan@example.net']],
  ['url', 'https://vpn.example.com:8443/masuk', ['admin_1']],
  ['url', 'android://com.example.dompet', ['dompet']],
  ['ip', '192.0.2.7', ['router']],
  ['keyword', 'N_1', ['admin_1']],
  ['keyword', 'staf4', ['staf4@example.com']],
  ['keyword', 'staf -"@example.com"', ['staf2@mail.example.com']],
  ['all', 'staf4[at]example.com', ['staf4@example.com']],
  ['torurl', ONION, ['staf5@example.com']],
  ['country', 'ID', ['staf6@example.com']],
  ['password', 'tertanam-1', ['staf1@example.com']],
];

describe.each(['combo-binder', 'credential-lookout'])('%s', (segment) => {
  test.each(questions)('by %s %j lists what is in scope, masked', async (type, query, logins) => {
    const answer = await first.search(segment, type, query);
    expect([loginsOf(answer), answer.total, answer.outcome]).toEqual([logins, logins.length, 'found']);
    expect(JSON.stringify(answer)).not.toContain('tertanam');
  });

  test.each(questions)('by %s %j shows another organisation no identity', async (type, query) => {
    const answer = await second.search(segment, type, query);
    expect(answer).toMatchObject({ items: [], total: 0, nextCursor: null });
    const mayCount = type === 'domain' || query.startsWith('@');
    expect(answer.outsideScope.length).toBe(mayCount ? 1 : 0);
  });
});

test('the questions cover every search type of the credential modules', () => {
  expect([...new Set(questions.map(([type]) => type))].sort()).toEqual(
    searchModules.find(({ slug }) => slug === 'cb').types.toSorted(),
  );
});

test('another organisation reaches no credential or finding by id, list, overview or export', async () => {
  const unmasked = [];
  for (let id = 1; id <= 60; id++) {
    for (const segment of ['combo-binder', 'credential-lookout', 'ransomware-monitoring']) {
      unmasked.push(
        await unmaskAs(second, id, segment).then(
          ({ password }) => password,
          (error) => `${error.status} ${error.data.code}`,
        ),
      );
    }
  }
  expect(new Set(unmasked)).toEqual(new Set(['404 not_found', 'milik-dua']));

  const { items } = await first.call(listFindings, {});
  expect(items).toHaveLength(10);
  for (const { id } of items) {
    expect(await failureOf(second.call(getFinding, { id }))).toMatchObject({ status: 404 });
    expect(await failureOf(second.call(updateFinding, { id, status: 'resolved' }))).toMatchObject({ status: 404 });
  }
  expect((await second.call(listFindings, {})).items).toMatchObject([{ subject: 'dua@example.org' }]);
  expect((await second.call(getOverview, {})).mostUrgent).toHaveLength(1);
  expect(
    Buffer.from((await second.call(exportFindings, { format: 'csv' })).content)
      .toString()
      .trim()
      .split('\n'),
  ).toHaveLength(2);
});

test('an address outside the scope answers the same whether or not it has leaked', async () => {
  const [leaked, unknown] = [
    await second.search('combo-binder', 'email', 'staf1@example.com'),
    await second.search('combo-binder', 'email', 'tiada@example.com'),
  ];
  expect(leaked).toEqual(unknown);
  expect([leaked.outcome, (await second.search('combo-binder', 'email', 'tiada@example.org')).outcome]).toEqual([
    'outside_scope',
    'nothing_found',
  ]);
});

test('a suffix gives counts by source and date', async () => {
  expect(await first.search('credential-lookout', 'domain', 'go.id')).toMatchObject({
    items: [],
    outcome: 'outside_scope',
    outsideScope: [{ source: { name: 'Forum Contoh' }, date: '2025-02-03T00:00:00.000Z', count: 2 }],
  });
});

test('a verified subdomain covers neither its parent nor its siblings', async () => {
  const branch = await ronda.addOrganisation('Cabang', { domains: ['mail.example.com'] });
  const answer = await branch.search('combo-binder', 'domain', 'example.com');
  expect([loginsOf(answer), answer.outsideScope[0].count]).toEqual([['staf2@mail.example.com'], 7]);
});

test('unmasking needs a reason, and is logged without the password', async () => {
  const id = await idOf('email', 'staf1@example.com');
  expect(await failureOf(unmaskAs(first, id, 'combo-binder', ' '))).toMatchObject({
    status: 422,
    errors: { reason: ['This field is required'] },
  });
  expect(await unmaskAs(first, id, 'combo-binder', 'apakah tertanam-1?')).toEqual({ password: 'tertanam-1' });
  expect((await first.call(listActivity, {})).items[0]).toMatchObject({
    action: 'passwordUnmasked',
    actor: 'owner@satu.test',
    ip: '127.0.0.1',
    details: { login: 'staf1@example.com', reason: 'apakah ••••••••?' },
  });
});

test("a customer's password can be neither unmasked nor confirmed by searching for it", async () => {
  expect(await failureOf(unmaskAs(first, await idOf('email', 'pelanggan@example.net')))).toMatchObject({
    status: 403,
    code: 'customer_password',
  });
  expect((await first.search('combo-binder', 'password', 'tertanam-4')).total).toBe(0);
  expect((await first.call(listActivity, {})).items[0]).toMatchObject({ action: 'passwordSearched' });
});

test('searching by password needs the permission to unmask, which the operator can withhold', async () => {
  const withheld = await ronda.addOrganisation('Tiga', { domains: ['example.com'] });
  await organisations(ronda.context.db).update({ mayUnmask: false }, { where: { id: withheld.organisationId } });
  for (const member of [await ronda.addMember(first, 'editor'), withheld]) {
    expect(await failureOf(member.search('combo-binder', 'password', 'tertanam-1'))).toMatchObject({ status: 403 });
    expect(await failureOf(unmaskAs(member, await idOf('email', 'staf1@example.com')))).toMatchObject({ status: 403 });
  }
});

test.each([
  ['combo-binder', 'domain', "x' OR '1'='1", 'query', /Enter a domain/],
  ['combo-binder', 'email', 'bukan', 'query', /Enter an email/],
  ['combo-binder', 'ip', '192.0.2', 'query', /Enter an IP/],
  ['combo-binder', 'keyword', 'a\0b', 'query', /Invalid format/],
  ['combo-binder', 'group', 'x', 'type', /all, keyword/],
  ['ransomware-monitoring', 'keyword', '"*', 'query', /letter or digit/],
])('%s by %s %j says what is expected', async (segment, type, query, field, message) => {
  expect(await failureOf(first.search(segment, type, query))).toMatchObject({
    status: 422,
    errors: { [field]: [expect.stringMatching(message)] },
  });
});

test('wildcards and quotes in a keyword are plain text', async () => {
  for (const query of ['%', 'staf_', "' OR 1=1 --", '\\', '?'])
    expect((await first.search('combo-binder', 'keyword', query)).total).toBe(0);
});

test('pages have no gap or repeat, also when rows arrive between them', async () => {
  await using fresh = await startInstallation();
  const owner = await fresh.addOrganisation('Satu', { domains: ['example.com', 'example.org'] });
  expect((await owner.search('combo-binder', 'domain', 'example.com')).outcome).toBe('no_source');
  await fresh.import(
    'combo',
    lines(
      60,
      (n) => [`u${n}@example.com:x`, `https://example.com:u${n}:x`, `https://example.com:u${n}@example.org:x`][n % 3],
    ),
  );
  await fresh.import(
    'ransomwatch',
    Array.from({ length: 60 }, (_, n) =>
      post(`Korban ${n}`, {
        discovered: daysAgo(n % 4)
          .toISOString()
          .slice(0, 10),
      }),
    ),
  );
  for (const question of [
    ['combo-binder', 'domain', 'example.com'],
    ['combo-binder', 'keyword', 'example'],
    ['ransomware-monitoring', 'keyword', 'korban'],
  ]) {
    let page = await owner.search(...question);
    const { total } = page;
    const ids = page.items.map(({ id }) => id);
    await fresh.import('combo', `baru-${question[1]}@example.com:x`);
    while (page.nextCursor) {
      page = await owner.search(...question, page.nextCursor);
      ids.push(...page.items.map(({ id }) => id));
    }
    expect([total >= 60, ids.length, new Set(ids).size]).toEqual([true, total, total]);
  }
  expect(await failureOf(owner.search('combo-binder', 'domain', 'example.com', 'x'))).toMatchObject({ status: 422 });
});
