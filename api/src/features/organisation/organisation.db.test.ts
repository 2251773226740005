import { expect, test } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { listFindings } from '#shared/contract/findings.ts';
import {
  addClaim,
  decideClaim,
  getOrganisation,
  listAllClaims,
  removeClaim,
  updateOrganisation,
  verifyClaim,
} from '#shared/contract/organisation.ts';
import { failureOf } from '#test/client.ts';
import { daysAgo } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startDns } from '#test/servers.ts';
import { recheckDomainsJob } from './dns-proof.ts';

const seenBy = async ({ call, search }) => [
  (await search('combo-binder', 'domain', 'example.com')).total,
  (await call(listFindings, {})).total,
];

test('a domain is verified by its own TXT record, lapses a week after that has gone, and returns with it', async () => {
  const zone = { 'example.com': ['v=spf1 -all'] };
  using dns = await startDns(zone);
  await using ronda = await startInstallation({ DNS_SERVERS: dns.address });
  await ronda.import('combo', 'a@example.com:x');
  const [owner, rival] = [await ronda.addOrganisation('Satu'), await ronda.addOrganisation('Dua')];
  const { id, txtRecord } = await owner.call(addClaim, { value: 'Example.com.' });
  const rivalClaim = await rival.call(addClaim, { value: 'example.com' });
  const recheck = async () => {
    await ronda.runJob(recheckDomainsJob);
    await ronda.patrol();
    return (await owner.call(getOrganisation, {})).claims[0];
  };
  const goneFor = (days) =>
    claims(ronda.context.db).update(
      { missingSince: daysAgo(days) },
      { where: { id, organisationId: owner.organisationId } },
    );

  expect(await failureOf(owner.call(verifyClaim, { id }))).toMatchObject({ code: 'txt_missing' });
  zone['example.com'].push(txtRecord);
  expect(await failureOf(rival.call(verifyClaim, { id: rivalClaim.id }))).toMatchObject({ code: 'txt_missing' });
  expect(await failureOf(rival.call(verifyClaim, { id }))).toMatchObject({ status: 404 });
  expect(await owner.call(verifyClaim, { id })).toMatchObject({ status: 'verified', method: 'dns' });
  await ronda.patrol();
  expect([await seenBy(owner), await seenBy(rival)]).toEqual([
    [1, 1],
    [0, 0],
  ]);

  zone['example.com'] = 'SERVFAIL';
  expect(await recheck()).toMatchObject({ status: 'verified', missingSince: null });
  expect(await failureOf(owner.call(verifyClaim, { id }))).toMatchObject({ code: 'dns_failed' });
  delete zone['example.com'];
  expect(await recheck()).toMatchObject({ status: 'verified', missingSince: expect.any(String) });
  await goneFor(6.9);
  expect((await recheck()).status).toBe('verified');
  await goneFor(7.1);
  expect([(await recheck()).status, await seenBy(owner)]).toEqual(['lapsed', [0, 0]]);

  zone['example.com'] = [txtRecord];
  expect([(await recheck()).status, await seenBy(owner)]).toEqual(['verified', [1, 1]]);
});

test("the operator's approval opens a domain and is logged for both; withdrawal or removal hides it again", async () => {
  await using ronda = await startInstallation();
  await ronda.import('combo', 'a@example.com:x');
  const [operator, owner] = [
    await ronda.addOrganisation('Pusat', { isOperator: true }),
    await ronda.addOrganisation('Satu'),
  ];
  const { id } = await owner.call(addClaim, { value: 'example.com' });
  expect((await operator.call(listAllClaims, {})).items).toMatchObject([
    { id, organisation: 'Satu', status: 'pending' },
  ]);
  await operator.call(decideClaim, { id, approved: true });
  for (const { call } of [operator, owner])
    expect((await call(listActivity, {})).items[0]).toMatchObject({
      action: 'claimApproved',
      actor: 'owner@pusat.test',
    });
  await ronda.patrol();
  expect([await seenBy(owner), await seenBy(operator)]).toEqual([
    [1, 1],
    [0, 0],
  ]);

  await operator.call(decideClaim, { id, approved: false });
  expect(await seenBy(owner)).toEqual([0, 0]);
  await operator.call(decideClaim, { id, approved: true });
  expect(await failureOf(operator.call(removeClaim, { id }))).toMatchObject({ status: 404 });
  await owner.call(removeClaim, { id });
  expect(await seenBy(owner)).toEqual([0, 0]);
});

test('claims are normalised, and a public suffix or a repeat is refused', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu');
  const add = (kind, value) =>
    call(addClaim, { kind, value }).then(
      (claim) => claim.value,
      (error) => error.data.errors.value[0],
    );
  expect(await add('domain', 'contóh.δοκιμή')).toBe('xn--conth-3ta.xn--jxalpdlp');
  expect(await add('domain', 'xn--conth-3ta.xn--jxalpdlp')).toMatch(/already on the list/);
  for (const suffix of ['co.id', 'go.id', 'github.io']) expect(await add('domain', suffix)).toMatch(/public suffix/);
  for (const value of ['com', 'a b.com', '192.0.2.1', 'a@example.com'])
    expect(await add('domain', value)).toMatch(/not a domain/);
  expect([await add('range', '192.0.2.77/24'), await add('range', '2001:DB8::1')]).toEqual([
    '192.0.2.0/24',
    '2001:db8::1/128',
  ]);
  for (const value of ['0.0.0.0/0', '::/16', '::ffff:0:0/96', '192.0.2/24'])
    expect(await add('range', value)).toMatch(/not an IP range/);
  expect(await add('domain', 'https://www.example.com/')).toBe('example.com');
  expect(await add('package', 'dompet')).toMatch(/not an Android package/);
});

test('a change to the profile leaves the other fields as they were', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu', { brands: ['Merek'] });
  await call(updateOrganisation, { timeZone: 'Asia/Makassar' });
  await call(updateOrganisation, { name: "PT O'Contoh $1 ? 😀" });
  expect(await call(getOrganisation, {})).toMatchObject({
    name: "PT O'Contoh $1 ? 😀",
    brands: ['Merek'],
    timeZone: 'Asia/Makassar',
  });
  expect(await failureOf(call(updateOrganisation, { timeZone: 'Asia/Atlantis' }))).toMatchObject({ status: 422 });
});
