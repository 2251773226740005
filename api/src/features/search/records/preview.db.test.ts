import { expect, test } from 'vitest';
import { saveBlocklist } from '#core/ingest/blocklist.ts';
import { getQuota, globalSearch } from '#shared/contract/search.ts';
import { failureOf } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { startDns, startHttp, startSocks } from '#test/servers.ts';

const [UP, DOWN] = ['a', 'b'].map((letter) => `${letter.repeat(56)}.onion`);
const PAGE =
  '<title>Pasar</title><script>curi()</script><img src="/lacak.png"><p>Contoh</p><p>staf@example.com:Tertanam#1</p>';

test('a preview is live through the proxy, else stored, else one of two refusals; and DNS is never asked', async () => {
  const [held, arrived] = [Promise.withResolvers(), Promise.withResolvers()];
  using site = await startHttp(async (request, response) => {
    if (request.url === '/lambat') await Promise.all([arrived.resolve(), held.promise]);
    response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
  });
  using socks = await startSocks({ [UP]: site.port });
  using dns = await startDns({});
  await using ronda = await startInstallation({
    TOR_PROXY_URL: socks.url,
    DNS_SERVERS: dns.address,
    RONDA_ALLOW_NETWORKS: '127.0.0.1',
  });
  const owner = await ronda.addOrganisation('Satu');
  const preview = (query) => owner.search('deep-web-search', 'all', query);
  const version = (text, date) => JSON.stringify({ url: `http://${DOWN}/utas`, text, date });
  await ronda.import(
    'documents',
    [version('lama', '2026-01-01'), version('baru', '2026-02-01'), version('lama', '2026-03-01')].join('\n'),
  );

  const live = await preview(UP);
  expect(live).toMatchObject({ outcome: 'found', total: 0, preview: { title: 'Pasar', isLive: true } });
  expect(live.preview.text).toMatch(/^Contoh\s+••••••••@example\.com:••••••••$/);
  expect(await preview(`${DOWN}/utas`)).toMatchObject({
    total: 2,
    isUnreachable: true,
    preview: { text: 'lama', isLive: false },
  });

  const { used } = await owner.call(getQuota, {});
  expect((await preview(`${DOWN}/lain`)).outcome).toBe('unreachable');
  expect((await owner.call(getQuota, {})).used).toBe(used);

  const slow = preview(`${UP}/lambat`);
  await arrived.promise;
  expect(await failureOf(preview(`${UP}/lambat`))).toMatchObject({ status: 409, code: 'in_queue' });
  held.resolve();
  await slow;

  await owner.call(globalSearch, { query: UP, consent: true });
  await saveBlocklist(ronda.context.db, UP);
  for (const address of [UP, 'toko.i2p/x', `${site.url}/biasa`])
    expect((await preview(address)).outcome).toBe('no_preview');
  expect([site.requests.map(({ url }) => url), new Set(socks.names), dns.questions]).toEqual([
    ['/', '/lambat'],
    new Set([UP, DOWN]),
    [],
  ]);
});
