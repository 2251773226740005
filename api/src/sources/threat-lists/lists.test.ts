import { expect, test } from 'vitest';
import { parseFile } from '#test/fixtures.ts';
import { abuseTable, ioc } from '#test/threat-fixtures.ts';
import { sources } from '../registry.ts';

const parse = (format, content) =>
  parseFile(
    sources.find(({ id }) => id === format),
    content,
  );
const dataOf = async (format, content) => (await parse(format, content)).items.map((item) => item.data);
const SHA256 = 'ab'.repeat(32);

test("ThreatFox's table, export and API give the same record", async () => {
  const common = { ioc_type: 'ip:port', malware_printable: 'Contoh RAT', confidence_level: 75 };
  const [value, time] = ['192.0.2.1:8080', '2026-03-01 20:00:00'];
  const layouts = [
    abuseTable([ioc(7, value, '', { ...common, tags: 'c2,AS64500', reference: 'None', last_seen_utc: '' })]),
    { 7: [{ ...common, ioc_value: value, first_seen_utc: time, tags: 'c2,AS64500', reference: null }] },
    {
      query_status: 'ok',
      data: [{ ...common, id: '7', ioc: value, first_seen: `${time} UTC`, tags: ['c2', 'AS64500'] }],
    },
  ];
  for (const layout of layouts) {
    const [{ identity, happenedAt, data }] = (await parse('threatfox', layout)).items;
    expect([identity, happenedAt.toISOString()]).toEqual(['7', '2026-03-01T20:00:00.000Z']);
    const expected = { families: ['Contoh RAT'], tags: ['c2', 'AS64500'], confidence: 75 };
    expect(data).toEqual({ feed: 'malware', type: 'ip', value, status: 'listed', ...expected });
  }
});

test('a bad row costs only itself, and an unknown family is none', async () => {
  const table = abuseTable([
    ioc(1, '!z!.Satu.example', 'domain', { fk_malware: 'unknown_rat' }),
    ioc(2, '192.0.2.999:80', 'ip:port'),
    ioc(3, 'tiga.example', 'domain', { first_seen_utc: '03/01/2026' }),
    ioc(4, 'empat.example', 'domain', { tags: 'OPEN' }),
    ioc(5, SHA256.toUpperCase(), 'new_hash'),
  ]);
  const { items, rejections } = await parse('threatfox', table.replace('OPEN"', ''));
  expect(items.map(({ data }) => [data.value, data.families])).toEqual([
    ['satu.example', []],
    [SHA256, ['win.cobalt_strike']],
  ]);
  expect(rejections).toEqual([
    { position: 6, reason: 'bad_indicator' },
    { position: 7, reason: 'bad_field', field: 'first_seen_utc' },
    { position: 8, reason: 'broken_row' },
  ]);
});

test.each([
  '# id,dateadded,url,url_status,tags\n"1","2026-03-01 20:00:00","http://a.example/x","offline","elf,Mozi"',
  '# tags,baru,url_status,url,id\r\n"elf,Mozi","?","offline","http://a.example/x","1"\r\n',
  '\uFEFFDaftar tautan;;\n\n"# URL";URL Status;Tags\nhttp://a.example/x ;Offline;elf,Mozi\n;;\n',
  '# id," ""url"""," ""url_status""",tags\n1," ""http://a.example/x"""," ""offline""","elf,Mozi"',
  { query_status: 'ok', urls: [{ id: 1, url: 'http://a.example/x', url_status: 'offline', tags: ['elf', 'Mozi'] }] },
])('URLhaus columns are found by name: %j', async (content) => {
  expect(await dataOf('urlhaus', content)).toEqual([
    { feed: 'malware', type: 'url', value: 'http://a.example/x', status: 'offline', tags: ['elf', 'Mozi'] },
  ]);
});

test('MalwareBazaar gives a table or bare hashes, and Feodo a table or JSON', async () => {
  const sample = { sha256_hash: SHA256, md5_hash: 'cd'.repeat(16), file_name: 'a, b.exe', signature: 'n/a' };
  expect(await dataOf('malwarebazaar', abuseTable([sample], { footer: '' }))).toMatchObject([
    { value: SHA256, hashes: [sample.md5_hash], fileName: 'a, b.exe', families: undefined },
  ]);
  expect(await dataOf('malwarebazaar', `#\n# sha256_hash\n${SHA256}\n# Number of entries: 1`)).toMatchObject([
    { value: SHA256 },
  ]);
  const server = [{ value: '192.0.2.7:443', status: 'online', families: ['Emotet'] }];
  const table = '#\n"dst_ip","dst_port","c2_status","malware"\n"192.0.2.7","443","online","Emotet"\n# END 1 entries';
  expect(await dataOf('feodo', table)).toMatchObject(server);
  const json = [{ ip_address: '192.0.2.7', port: 443, status: 'online', hostname: null, malware: 'Emotet' }];
  expect(await dataOf('feodo', json)).toMatchObject(server);
});

test("PhishTank's target is a brand, never an indicator", async () => {
  const table =
    'phish_id,url,target\n7,https://palsu.example.net/masuk?a=1&amp;b=2,Example.com\n8,http://b.example,Other\n';
  expect((await dataOf('phishtank', table)).map(({ value, brand }) => [value, brand])).toEqual([
    ['https://palsu.example.net/masuk?a=1&b=2', 'Example.com'],
    ['http://b.example/', undefined],
  ]);
  const { items } = await parse(
    'phishtank',
    [7, '8'].map((phish_id) => ({ phish_id, url: 'http://b.example' })),
  );
  expect(items.map((item) => item.identity)).toEqual(['7', '8']);
});

test('a list of domains keeps each name whole', async () => {
  const { items, rejections } = await parse('phishing-database', 'a_b.duckdns.org \r\nBücher.example.\nx.php?a=1\n');
  expect(items.map(({ data }) => data.value)).toEqual(['a_b.duckdns.org', 'xn--bcher-kva.example']);
  expect(rejections).toEqual([{ position: 3, reason: 'not_a_domain' }]);
});

const two = [ioc(1, 'satu.example', 'domain'), ioc(2, 'dua.example', 'domain')];
test.each([
  ['threatfox', abuseTable(two, { footer: '# Number of entries: 3' }), 'footer says 3 entries, but it has 2'],
  ['threatfox', abuseTable(two, { footer: '' }).slice(0, -5), 'cut off'],
  ['feodo', 'dst_ip\n192.0.2.1\n# END 2 entries\n', 'footer says 2'],
  ['malwarebazaar', `# sha256_hash\n${SHA256}\n${SHA256.slice(32)}`, 'cut off'],
  ['phishtank', 'phish_id,url,target\n1,http://a.example/,X\n2,http://b.exa', 'cut off'],
  ['threatfox', '{"1": [{"ioc_value": "a.exa', 'cut off'],
  ['threatfox', { query_status: 'unknown_auth_key' }, 'answered unknown_auth_key'],
  ['urlhaus', { query_status: 'invalid_url', urls: [] }, 'answered invalid_url'],
])('%s fails on %j', async (format, content, cause) => {
  expect((await parse(format, content)).failure).toContain(cause);
});

test('"no result" is a success with nothing in it', async () => {
  expect(await parse('threatfox', { query_status: 'no_result', data: 'Nothing' })).toEqual({
    items: [],
    rejections: [],
  });
});

const formats = sources.filter(({ yields }) => ['threat', 'article'].includes(yields)).map(({ id }) => id);
test.each(formats)('%s reads no error body as data', async (format) => {
  const bodies = [
    '<html><body><p>Pindah ke example.org</p></body></html>',
    '<Error>\nexample.org\nhttps://example.org/\n</Error>',
    '{"error": "Unauthorized"}',
    '{}',
    'Too many requests',
    '\n',
  ];
  for (const body of bodies)
    expect(await parse(format, body), body).toMatchObject({ items: [], failure: expect.any(String) });
});
