import { expect, test } from 'vitest';
import { getQuota, search, unmask } from '#shared/contract/search.ts';
import { failureOf } from '#test/client.ts';
import { daysAgo, lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { ledger, quotas } from './quota.ts';

const question = { segment: 'combo-binder', type: 'domain', query: 'example.com', consent: true };

async function ownerWith(ronda, requests) {
  await ronda.import(
    'combo',
    lines(30, (n) => `staf${n}@example.com:sandi${n}`),
  );
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'], requests });
  return { ...owner, used: async () => (await owner.call(getQuota, {})).used };
}

test('200 requests at once against 100 credits give 100 results and 100 ledger rows', async () => {
  await using ronda = await startInstallation();
  const { call, organisationId } = await ownerWith(ronda, 100);
  const outcomes = await Promise.all(
    Array.from({ length: 200 }, () =>
      call(search, question).then(
        () => 'ok',
        (error) => `${error.status} ${error.data?.code}`,
      ),
    ),
  );
  expect(
    Object.entries(Object.groupBy(outcomes, String))
      .map(([outcome, all]) => [outcome, all.length])
      .sort(),
  ).toEqual([
    ['403 quota_depleted', 100],
    ['ok', 100],
  ]);
  expect(await ledger(ronda.context.db).count({ where: { organisationId } })).toBe(100);
  expect(await call(getQuota, {})).toEqual({ total: 100, remaining: 0, used: 100, expiresAt: null });
});

test('a retry costs nothing, even with the quota empty, but a key does not pay for another request', async () => {
  await using ronda = await startInstallation();
  const { call, used } = await ownerWith(ronda, 2);
  const options = { idempotencyKey: 'k1' };
  await Promise.all([1, 2, 3, 4].map(() => call(search, question, options)));
  expect(await used()).toBe(1);
  await call(search, { ...question, query: 'example.org' }, options);
  expect(await used()).toBe(2);
  expect((await call(search, question, options)).total).toBe(30);
});

test('a failure and a page already paid for cost nothing; unmasking always costs', async () => {
  await using ronda = await startInstallation();
  const { call, used } = await ownerWith(ronda, undefined);
  expect(await failureOf(call(search, { ...question, query: 'bukan domain' }))).toMatchObject({ status: 422 });
  expect(await failureOf(call(search, { ...question, consent: undefined }))).toMatchObject({
    status: 422,
    errors: { consent: [expect.stringContaining('authorised')] },
  });
  expect(await used()).toBe(0);

  const { nextCursor: cursor, items } = await call(search, question);
  for (const _ of [1, 2]) await call(search, { ...question, cursor });
  expect(await used()).toBe(2);
  for (const _ of [1, 2])
    await call(
      unmask,
      { segment: 'combo-binder', id: items[0].id, reason: 'uji', consent: true },
      { idempotencyKey: 'k' },
    );
  expect(await call(getQuota, {})).toEqual({ total: null, remaining: null, used: 4, expiresAt: null });
});

test('an expired plan stops paid actions', async () => {
  await using ronda = await startInstallation();
  const { call, organisationId } = await ownerWith(ronda, 5);
  await quotas(ronda.context.db).update({ expiresAt: daysAgo(1) }, { where: { organisationId } });
  expect(await failureOf(call(search, question))).toMatchObject({ status: 403, code: 'license_expired' });
});
