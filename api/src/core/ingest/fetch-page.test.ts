import { afterAll, beforeEach, expect, test } from 'vitest';
import { startInstallation } from '#test/installation.ts';
import { startDns, startHttp, startHttpProxy, startSocks } from '#test/servers.ts';
import { parseBlockRule, saveBlocklist } from './blocklist.ts';
import { fetchPage } from './fetch-page.ts';

const site = await startHttp((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const answer = (type, body) => response.writeHead(200, { 'content-type': type }).end(body);
  if (searchParams.has('to')) response.writeHead(302, { location: searchParams.get('to') }).end();
  else if (pathname === '/gambar') answer('image/png', 'x');
  else if (pathname === '/besar') answer('text/plain', 'x'.repeat(3 * 2 ** 20));
  else if (pathname === '/latin')
    answer('text/plain; charset=windows-1251', Buffer.of(0xe4, 0xe0, 0x20, 0x3c, 0x62, 0x3e));
  else if (pathname === '/')
    answer('text/html', '<title>Pasar</title><script src="/a.js">x</script><img src="/gambar">Halo');
  else response.writeHead(404).end();
});
const [tor, i2p, dns] = [
  await startSocks({ 'contoh.onion': site.port }),
  await startHttpProxy({ 'contoh.i2p': site.port }),
  await startDns({}),
];
const ronda = await startInstallation({
  RONDA_ALLOW_NETWORKS: '127.0.0.1',
  DNS_SERVERS: dns.address,
  TOR_PROXY_URL: tor.url,
  I2P_PROXY_URL: i2p.url,
});
const fetched = (url) => fetchPage(ronda.context, url);
beforeEach(() => {
  for (const seen of [site.requests, tor.names, i2p.names, dns.questions]) seen.length = 0;
});
afterAll(async () => {
  for (const server of [site, tor, i2p, dns]) server[Symbol.dispose]();
  await ronda[Symbol.asyncDispose]();
});

test.each([
  ['contoh.onion', tor],
  ['contoh.i2p', i2p],
])('%s is fetched through its proxy alone, and never redirects out of it', async (host, proxy) => {
  expect(await fetched(`http://${host}/?to=/`)).toMatchObject({ url: `http://${host}/`, title: 'Pasar', text: 'Halo' });
  for (const outside of [site.url, 'http://jebakan.example/'])
    await expect(fetched(`http://${host}/?to=${outside}`)).rejects.toThrow('redirected to the ordinary web');
  await expect(fetched(`http://mati.${host}/`)).rejects.toThrow();
  expect(proxy.names).toEqual([host, host, host, host, `mati.${host}`]);
  expect(site.requests.map(({ headers }) => headers.host)).toEqual([host, host, host, host]);
  expect(dns.questions).toEqual([]);

  // The same DNS server does hear of an ordinary name.
  await expect(fetched('http://biasa.example/')).rejects.toThrow('no address in DNS');
  expect(dns.questions).toContain('biasa.example');
});

test('only text of a bounded size is taken, in the charset that it states', async () => {
  expect((await fetched(`${site.url}/latin`)).text).toBe('да <b>');
  await expect(fetched(`${site.url}/gambar`)).rejects.toThrow('not a web page');
  await expect(fetched(`${site.url}/besar`)).rejects.toThrow('larger than the limit');
  await expect(fetched(`${site.url}/hilang`)).rejects.toThrow('HTTP 404');
});

test('a blocked address is not asked for, nor reached by a redirect', async () => {
  await saveBlocklist(ronda.context.db, `# catatan\r\n${site.url}/terlarang\r\nlain.onion`);
  for (const url of [`${site.url}/terlarang/1`, `${site.url}/?to=/terlarang`, 'http://www.lain.onion/'])
    await expect(fetched(url)).rejects.toThrow('blocklist');
  expect([site.requests.map(({ url }) => url), tor.names]).toEqual([['/?to=/terlarang'], []]);
});

test.each([
  ['example.com', 'https://a.EXAMPLE.com.:8443/x', true],
  ['*.example.com', 'http://example.com/', true],
  ['example[.]com', 'http://example.com/', true],
  ['bücher.example', 'http://xn--bcher-kva.example/', true],
  ['example.com', 'http://notexample.com/', false],
  ['https://example.com/a/', 'http://example.com//%41/b', true],
  ['example.com/t?id=1', 'http://example.com/t?id=1&p=2', true],
  ['example.com/a/', 'http://example.com/b/a/', false],
  ['two words', 'http://example.com/', undefined],
  ['ftp://example.com', 'http://example.com/', undefined],
])('the rule %s, for %s, gives %s', (rule, url, isBlocked) => {
  expect(parseBlockRule(rule)?.(new URL(url))).toBe(isBlocked);
});
