import { expect, test } from 'vitest';
import { selectRecords } from '#core/intel/record-reader.ts';
import { sql } from '#platform/db/sql.ts';
import { updateBlocklist, updateFeed } from '#shared/contract/sources.ts';
import { lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp, startSocks } from '#test/servers.ts';
import { syncUnpaced } from '#test/sync.ts';
import { source } from './source.ts';

test('listed sites are read to their depth, on their own host, and a changed page is a new version', async () => {
  const links = (...paths) => paths.map((path) => `<a href="${path}">tautan</a>`).join(' ');
  const pages = {
    '/': `Depan ${links('/satu#a', '/satu#b', '/pindah', '/terlarang', '/foto.jpg', 'http://lain.onion/')}`,
    '/satu': `Satu staf@example.com:bukit78 ${links('/dua')}`,
    '/luas': lines(80, (n) => links(`/luas/${n}`)),
  };
  using site = await startHttp(({ url }, response) => {
    if (url === '/pindah') response.writeHead(302, { location: 'http://lain.onion/' }).end();
    else response.writeHead(200, { 'content-type': 'text/html' }).end(pages[url] ?? `Halaman ${url}`);
  });
  using tor = await startSocks({ 'contoh.onion': site.port, 'lain.onion': site.port });
  await using ronda = await startInstallation({ RONDA_ALLOW_NETWORKS: '127.0.0.1', TOR_PROXY_URL: tor.url });
  const { call } = await ronda.addOrganisation('Satu', { isOperator: true });
  const list = (targets) => call(updateFeed, { sourceId: source.id, targets });
  const stored = async () => (await selectRecords(ronda.context.corpus, sql`1 = 1`)).map(({ data }) => data);
  await call(updateBlocklist, { list: 'contoh.onion/terlarang' });

  await list('http://contoh.onion/ depth=1\nhttp://mati.onion/');
  expect(await syncUnpaced(ronda, source)).toMatchObject({ counts: { added: 2, rejected: 2 }, failures: [] });
  expect(site.requests.map(({ url }) => url)).toEqual(['/', '/satu', '/pindah']);
  expect(tor.names).not.toContain('lain.onion');
  expect((await stored()).map(({ url }) => url).sort()).toEqual(['http://contoh.onion/', 'http://contoh.onion/satu']);
  expect(JSON.stringify(await stored())).not.toContain('bukit78');
  pages['/satu'] = 'Berubah';
  expect((await syncUnpaced(ronda, source)).counts).toMatchObject({ added: 1, duplicate: 1 });

  await list(`${site.url}/luas depth=3 underground`);
  expect((await syncUnpaced(ronda, source)).counts).toMatchObject({ added: 50 });
  expect((await stored()).filter(({ isUnderground }) => isUnderground)).toHaveLength(50);
  await list('http://mati.onion/');
  expect((await syncUnpaced(ronda, source)).failures).toEqual([expect.stringContaining('mati.onion')]);
});
