import { expect, test } from 'vitest';
import { addDomains } from '#core/access/claims.ts';
import { createUser } from '#core/access/users.ts';
import { sql } from '#platform/db/sql.ts';
import { updateFeed } from '#shared/contract/sources.ts';
import { breach } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp } from '#test/servers.ts';
import { syncUnpaced } from '#test/sync.ts';
import { source } from './source.ts';

test('verified domains are looked up, and the active members of one that the key does not cover', async () => {
  const answers = {
    '/breaches': [breach('Toko'), breach('Forum')],
    '/breacheddomain/example.com': { Staf: ['Toko', 'Forum'], budi: ['Toko', 'Baru'] },
    '/breacheddomain/example.org': 403,
    '/breachedaccount/ani%2Bx%40example.org': [{ Name: 'Forum' }],
  };
  let isThrottling = true;
  using hibp = await startHttp(({ url, headers }, response) => {
    const answer = answers[url] ?? 404;
    if (url !== '/breaches' && headers['hibp-api-key'] !== 'kunci') response.writeHead(401).end();
    else if (url.includes('ani') && isThrottling) {
      isThrottling = false;
      response.writeHead(429, { 'retry-after': '0' }).end();
    } else if (typeof answer === 'number') response.writeHead(answer).end();
    else response.end(JSON.stringify(answer));
  });
  await using ronda = await startInstallation({ RONDA_ALLOW_NETWORKS: '127.0.0.1' });
  const { db, corpus } = ronda.context;
  const domains = ['example.com', 'example.org', 'bersih.example'];
  const { call, organisationId } = await ronda.addOrganisation('Satu', { domains, isOperator: true });
  await addDomains(db, { organisationId }, ['belum.example']);
  await addDomains(db, { organisationId }, ['sampel.example'], 'sample');
  for (const email of ['ani+x@example.org', 'aman@example.org', 'pergi@example.org', 'staf@example.com']) {
    const user = await createUser(db, { organisationId, email, name: 'Staf', role: 'analyst', locale: 'en' });
    await user.update({ state: email.startsWith('pergi') ? 'deactivated' : 'active' });
  }
  async function syncWith(key) {
    hibp.requests.length = 0;
    await call(updateFeed, { sourceId: source.id, url: hibp.url, key });
    return syncUnpaced(ronda, source);
  }

  expect([(await syncWith(null)).failures, hibp.requests]).toEqual([[expect.stringContaining('needs a key')], []]);
  expect((await syncWith('salah')).failures).toEqual([expect.stringContaining('refused the key')]);
  expect(hibp.requests).toHaveLength(2);
  expect(await syncWith('kunci')).toMatchObject({ counts: { added: 4, rejected: 1 }, failures: [] });
  expect(hibp.requests.map(({ url }) => decodeURIComponent(url.split('/').at(-1)))).toEqual([
    ...['breaches', 'example.com', 'example.org'],
    ...['ani+x@example.org', 'ani+x@example.org', 'aman@example.org', 'bersih.example'],
  ]);
  const rows = await corpus.select(sql`SELECT login, data FROM credentials JOIN records ON records.id = record_id`);
  expect(rows.map(({ login, data }) => `${login} ${JSON.parse(data).name}`).sort()).toEqual([
    'ani+x@example.org Forum',
    'budi@example.com Toko',
    'staf@example.com Forum',
    'staf@example.com Toko',
  ]);
});
