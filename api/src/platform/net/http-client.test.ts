import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { startDns, startHttp, startSocks } from '#test/servers.ts';
import { isAllowedAddress } from './address-guard.ts';
import { reachableAddresses } from './destination.ts';
import { HttpClient } from './http-client.ts';
import { createResolver } from './resolver.ts';

// Every client here is offline, so that even a broken guard could reach only loopback.
function clientFor(settings = {}, addresses = async () => ['127.0.0.1']) {
  const client = new HttpClient({ offline: true, allowNetworks: ['127.0.0.1'], ...settings }, { addresses });
  return (url, options = {}) => client.request(url, options, (response) => text(response.body));
}

test.each(
  `127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255
   ::1 :: fe80::1 fd00::1 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1::`.split(/\s+/),
)('%s is not a public address', (address) => {
  expect(isAllowedAddress(address, [])).toBe(false);
});

test('public addresses, and networks that the operator lists, are allowed', () => {
  expect(
    ['93.184.0.1', '2600::1', '10.1.2.3', '::ffff:10.1.2.3', '10.2.0.1'].map((address) =>
      isAllowedAddress(address, ['10.1.0.0/16']),
    ),
  ).toEqual([true, true, true, true, false]);
});

test('loopback is refused however it is spelled, until it is listed', async () => {
  using server = await startHttp((_request, response) => response.end('isi'));
  for (const host of ['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]', 'feed.example']) {
    await expect(clientFor({ allowNetworks: [] })(`http://${host}:${server.port}/`)).rejects.toThrow(
      'RONDA_ALLOW_NETWORKS',
    );
  }
  expect(server.requests).toEqual([]);
  expect(await clientFor()(`http://feed.example:${server.port}/`)).toBe('isi');
});

test('the connection goes to the address that was checked, with no second look-up', async () => {
  using server = await startHttp((_request, response) => response.end('isi'));
  const answers = [['127.0.0.1'], ['127.0.0.2']];
  expect(await clientFor({}, async () => answers.shift())(`http://feed.example:${server.port}/`)).toBe('isi');
  expect(answers).toHaveLength(1);
});

test('each redirect is checked, and a key does not follow to another origin', async () => {
  using target = await startHttp((_request, response) => response.end('tujuan'));
  const targets = {
    '/other': target.url,
    '/private': `http://127.0.0.2:${target.port}/`,
    '/file': 'file:///x',
    '/loop': '/loop',
  };
  using server = await startHttp((request, response) =>
    response.writeHead(302, { location: targets[request.url] }).end(),
  );
  const get = clientFor();
  expect(await get(`${server.url}/other`, { headers: { 'x-api-key': 'kunci' } })).toBe('tujuan');
  expect([server.requests[0].headers['x-api-key'], target.requests[0].headers['x-api-key']]).toEqual([
    'kunci',
    undefined,
  ]);
  await expect(get(`${server.url}/private`)).rejects.toThrow('127.0.0.2 is not a public address');
  await expect(get(`${server.url}/file`)).rejects.toThrow('file: addresses are not fetched');
  await expect(get(`${server.url}/loop`)).rejects.toThrow('redirected more than 5 times');
});

test('size is capped after decompression, time is capped, and a cut-off body fails', async () => {
  const packed = gzipSync('x'.repeat(100_000));
  using server = await startHttp((request, response) => {
    if (request.url === '/slow') response.write('x');
    else
      response
        .writeHead(200, { 'content-encoding': 'gzip' })
        .end(request.url === '/cut' ? packed.subarray(0, -9) : packed);
  });
  const get = clientFor();
  expect(await get(server.url)).toHaveLength(100_000);
  await expect(get(server.url, { maxBytes: 50_000 })).rejects.toThrow('larger than the limit');
  await expect(get(`${server.url}/cut`)).rejects.toThrow('unexpected end');
  await expect(get(`${server.url}/slow`, { timeout: 200 })).rejects.toThrow('timeout');
});

test('an onion name goes only to its proxy, and never to DNS', async () => {
  using site = await startHttp((_request, response) => response.end('tersembunyi'));
  using proxy = await startSocks({ 'contoh.onion': site.port });
  using dns = await startDns({});
  const resolver = createResolver({ offline: true, dnsServers: [dns.address] });
  expect(await clientFor({ torProxyUrl: proxy.url }, resolver.addresses)('http://contoh.onion/')).toBe('tersembunyi');
  expect(proxy.names).toEqual(['contoh.onion']);
  await expect(clientFor({ torProxyUrl: proxy.url }, resolver.addresses)('http://contoh.i2p/')).rejects.toThrow(
    'I2P_PROXY_URL',
  );
  await expect(resolver.txt('contoh.onion')).rejects.toThrow('never sent to DNS');
  expect(dns.questions).toEqual([]);
});

test('offline, only loopback is reachable and no outside resolver is asked', async () => {
  await expect(reachableAddresses('feed.example', { addresses: async () => ['192.0.2.1'] }, true)).rejects.toThrow(
    'RONDA_OFFLINE',
  );
  await expect(createResolver({ offline: true, dnsServers: [] }).addresses('feed.example')).rejects.toThrow(
    'RONDA_OFFLINE',
  );
});
