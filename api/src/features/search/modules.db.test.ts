import { afterAll, beforeAll, expect, test } from 'vitest';
import { searchModules } from '#shared/catalog/modules.ts';
import { getTrends, globalSearch, search } from '#shared/contract/search.ts';
import { failureOf } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { HASH, importCorpus, ONION } from '#test/search-corpus.ts';

let ronda;
let owner;
beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  await importCorpus(ronda);
});
afterAll(() => ronda[Symbol.asyncDispose]());

const segmentOf = (slug) => searchModules.find((module) => module.slug === slug).segments[0];
const ask = (slug, type, query, more) =>
  owner.call(search, { segment: segmentOf(slug), type, query, consent: true, ...more });
const nameOf = (item) =>
  item.login ?? item.title ?? item.victim ?? (item.sender?.id === '71' ? 'data' : item.excerpt.split(' ')[0]);
const namesOf = ({ items }) => items.map(nameOf);

const [BOTH, LEAKED] = [['Berkas bocor', 'Berkas biasa'], ['Berkas bocor']];
const BUDI = 'budi@example.com';

// Newest first. Credentials of `cl` and `cb` have a file of their own.
const questions = {
  dt: [
    ['all', 'masuk.example[.]com', ['Bawah tanah', 'Indikator']],
    ['all', 'go.id', ['Berkas bocor', 'Bawah tanah']],
    ['all', '"go.id"', ['Berkas bocor', 'Bawah tanah']],
    ['all', '@kanal_uji', ['Indikator']],
    ['keyword', 'PT KA', ['Bawah tanah']],
    ['keyword', 'masuk -"pt ka"', ['Indikator']],
    ['keyword', '"ka pt"', []],
    ['keyword', 'jual@example.net', ['Indikator']],
    ['keyword', 'anggaran', BOTH],
    ['keyword', "berkas OR NEAR(x) ' OR 1=1 --", []],
    ['country', 'id', ['Berkas bocor', 'Bawah tanah']],
    ['domain', 'contóh.example', ['Indikator']],
    ['domain', 'xn--conth-3ta.example', ['Indikator']],
    ['domain', 'ample.com', []],
    ['url', 'masuk.example.com/admin', ['Indikator']],
    ['url', 'https://masuk.example.com/adm', []],
    ['email', 'JUAL@example.net', ['Indikator']],
    ['email', 'halaman@example.com', []],
    ['email', '@example.net', ['Berkas bocor', 'Berkas biasa', 'Indikator']],
    ['ip', '203.0.113.9', ['Indikator']],
    ['ip', '2001:db8::0:1', ['Indikator']],
    ['hash', HASH.toUpperCase(), ['Indikator']],
    ['cve', 'cve-2099-0001', ['Indikator']],
    ['tor', ONION, ['Versi baru', 'Indikator']],
    ['torurl', `${ONION}/utas/1`, ['Versi baru', 'Indikator']],
    ['i2p', 'pasar.i2p', ['Indikator']],
    ['i2purl', 'http://toko.i2p', ['Situs I2P']],
    ['domain-deepweb', 'example.com', ['Bawah tanah']],
    ['url-deepweb', 'https://masuk.example.com', ['Bawah tanah']],
    ['domain-kp', '*', ['Indikator']],
    ['url-kp', 'berita.contoh.kp/a', ['Indikator']],
    ['domain-suspicious', 'example.org', ['Indikator']],
    ['domain-suspicious', 'example.com', []],
    ['twitter', '@akun_x', ['Indikator']],
    ['twitter', 'akun_ig', []],
    ['facebook', 'akun.fb', ['Indikator']],
    ['instagram', 'https://www.instagram.com/akun_ig/', ['Indikator']],
    ['linkedin', 'akun-li', ['Indikator']],
    ['telegram', 'kanal_uji', ['Indikator']],
    ...[
      'image',
      'image-gps',
      'document',
      'exefile',
      'otherfile',
      'compressed',
      'leakedemailfile',
      'leakedaudio',
      'blueprint',
    ].map((type) => [type, '*', BOTH]),
    ['document', 'kumpulan', ['Berkas biasa']],
    ...['image-leaked', 'image-leaked-gps', 'document-leaked', 'compressed-leaked', 'otherfile-leaked'].map((type) => [
      type,
      '*',
      LEAKED,
    ]),
  ],
  tt: [
    ['all', 'example.com', ['akun.txt', 'combo', 'data']],
    ['all', 'si penjual', ['data']],
    ['keyword', 'bank contoh', ['data']],
    ['telegram.message', '"data bank"', ['data']],
    ['telegram.user', 'user72', ['combo']],
    ['telegram.user-name', 'lain orang', ['combo']],
    ['telegram.channel', '@kanal_kabar', ['kabar']],
    ['telegram.channel', '-100900', ['paket.zip', 'data.bin', 'alat.sh', 'laporan.docx', 'foto.jpg', 'combo', 'data']],
    ['telegram.channel-title', 'kabar', ['kabar']],
    ['telegram.channel-url', 'https://t.me/kanal_uji', ['data']],
    ['domain', 'example.net', ['data']],
    ['url', 'example.com/a', ['data']],
    ['email', 'jual@example.net', ['data']],
    ['ip', '203.0.113.9', ['data']],
    ['hash', HASH, ['data']],
    ['cve', 'CVE-2099-0001', ['data']],
    ['torurl', ONION, ['data']],
    ['image', '*', ['foto.jpg']],
    ['image-gps', 'foto', ['foto.jpg']],
    ['document', '*', ['laporan.docx']],
    ['exefile', '*', ['alat.sh']],
    ['otherfile', '*', ['data.bin']],
    ['compressed', '*', ['paket.zip']],
  ],
  cds: [
    ['all', 'vpn.example.com', [BUDI]],
    ['keyword', 'laptop-staf -vpn', [BUDI]],
    ['keyword', 'rahasiabudi', []],
    ['password', 'Tertanam#log1', [BUDI]],
    ['password', 'Tertanam#log3', []],
    ['country', 'ID', ['pelanggan@example.net', BUDI, BUDI]],
    ['domain', 'example.com', ['pelanggan@example.net', BUDI, BUDI]],
    ['url', 'https://toko.example.com', ['pelanggan@example.net']],
    ['email', BUDI, [BUDI, BUDI]],
    ['ip', '198.51.100.5', ['pelanggan@example.net']],
    ['torurl', ONION, [BUDI]],
  ],
  gm: [
    ['all', 'go.id', ['Berkas bocor', 'Kota Contoh']],
    ['all', '“go.id”', ['Berkas bocor', 'Kota Contoh']],
    ['keyword', 'contoh', ['Berkas bocor', 'Kota Contoh']],
    ['country', 'SG', ['Kota Contoh']],
    ['group', 'Geng Live', ['Kota Contoh']],
    ['sector', 'government', LEAKED],
    ['domain', 'dinas.contoh.go.id', LEAKED],
    ['url', 'https://www.kota.contoh.go.id/x', ['Kota Contoh']],
    ['email', 'a@kota.contoh.go.id', ['Kota Contoh']],
    ['torurl', ONION, ['Kota Contoh']],
  ],
  lm: [
    ['all', 'PT Toko Contoh Tbk', ['Toko Contoh']],
    ['all', 'toko.example', ['Toko Contoh']],
    ['keyword', 'contoh', ['PT Sehat Contoh', 'PT Lama Contoh', 'Toko Contoh']],
    ['country', 'ID', ['PT Sehat Contoh']],
    ['group', 'geng uji', ['PT Lama Contoh']],
    ['sector', 'health', ['PT Sehat Contoh']],
    ['domain', 'lama.example', ['PT Lama Contoh']],
    ['url', 'toko.example/x', ['Toko Contoh']],
    ['email', '@toko.example', ['Toko Contoh']],
    ['torurl', `http://${ONION}/sehat`, ['PT Sehat Contoh']],
  ],
  rm: [
    ['all', 'lama', ['PT Lama Contoh']],
    ['keyword', 'contoh -pt', ['Kota Contoh']],
    ['country', 'sg', ['Kota Contoh']],
    ['group', 'GengUji', ['PT Lama Contoh']],
    ['group', 'Geng Uji 3.0', ['PT Lama Contoh']],
    ['group', 'geng', []],
    ['sector', 'Healthcare', ['PT Sehat Contoh']],
    ['domain', 'www.contoh.go.id', ['Kota Contoh']],
    ['url', 'https://sehat.example', ['PT Sehat Contoh']],
    ['email', 'a@lama.example', ['PT Lama Contoh']],
    ['torurl', `${ONION}/kota`, ['Kota Contoh']],
  ],
  search: [
    ['all', `hxxp://${ONION}/utas/1`, ['Versi baru', 'Indikator']],
    ['keyword', 'ditutup', ['Versi baru']],
    ['domain', 'forum.example', ['Bawah tanah']],
    ['domain', 'example.com', []],
    ['url', 'http://forum.example/t/2/', ['Bawah tanah']],
    ['torurl', `${ONION}/utas/1`, ['Versi baru', 'Indikator']],
    ['i2purl', 'toko.i2p', ['Situs I2P']],
  ],
};

test.each(Object.entries(questions).flatMap(([slug, list]) => list.map((question) => [slug, ...question])))(
  '%s by %s %j',
  async (slug, type, query, names) => {
    const answer = await ask(slug, type, query);
    const ordered = (list) => (slug === 'cds' ? list.toSorted() : list);
    expect([ordered(namesOf(answer)), answer.total]).toEqual([ordered(names), names.length]);
  },
);

test.each(Object.keys(questions))('every search type of %s finds something above', (slug) => {
  const finding = questions[slug].filter(([, , names]) => names.length > 0).map(([type]) => type);
  expect(new Set(finding)).toEqual(new Set(searchModules.find((module) => module.slug === slug).types));
});

test('every alternate segment answers as the usual one', async () => {
  for (const { segments } of searchModules) {
    const answers = await Promise.all(segments.map((segment) => owner.search(segment, 'all', 'example.com')));
    expect(answers).toEqual(segments.map(() => answers[0]));
  }
});

test.each([
  ['dt', 'torurl', 'https://example.com', /onion address/],
  ['dt', 'i2p', 'example.com', /\.i2p/],
  ['dt', 'domain-kp', 'example.com', /\.kp/],
  ['dt', 'url-kp', 'https://example.com/kp', /\.kp/],
  ['dt', 'hash', 'abc', /hexadecimal/],
  ['dt', 'country', 'Indonesia', /two-letter/],
  ['dt', 'country', 'QQ', /two-letter/],
  ['dt', 'image', '"', /letter or digit/],
  ['dt', 'keyword', '-bank', /not excluded/],
  ['tt', 'telegram.user', 'dua kata', /@name or number/],
  ['cds', 'ip', '1.2.3', /IP address/],
])('%s by %s %j says what is expected', async (slug, type, query, message) => {
  expect(await failureOf(ask(slug, type, query))).toMatchObject({
    status: 422,
    errors: { query: [expect.stringMatching(message)] },
  });
});

test('no query of any type breaks a statement or goes unexplained', async () => {
  for (const { slug, types } of searchModules.filter(({ slug }) =>
    ['dt', 'tt', 'cds', 'gm', 'search'].includes(slug),
  )) {
    for (const type of types) {
      const outcome = await ask(slug, type, `'"; %_\\ ? -( * ^ ~ @3 \ud83d`).then(
        ({ total }) => total,
        ({ data }) => data.errors?.query?.[0],
      );
      expect(outcome === 0 || /^(Enter|Invalid)/.test(outcome), `${slug} ${type}: ${outcome}`).toBe(true);
    }
  }
});

test("dates are days in the organisation's zone, and the order can be turned", async () => {
  const within = async (slug, query, from, to) => namesOf(await ask(slug, 'all', query, { from, to }));
  expect(await within('dt', 'berkas', '2026-03-01', '2026-03-31')).toEqual(['Berkas biasa']);
  expect(await within('dt', 'berkas', '2026-04-01', '2026-04-01')).toEqual(LEAKED);
  expect(await within('cds', 'example.com', '2025-05-05', '2025-05-05')).toEqual(['pelanggan@example.net']);
  expect(await within('cb', 'example.com', '2020-01-01', '2020-12-31')).toEqual([]);
  expect(await within('cb', 'daftar', '2020-01-01', '2999-12-31')).toEqual(['daftar@example.com']);
  expect(namesOf(await ask('dt', 'all', 'berkas', { sort: 'oldest' }))).toEqual(BOTH.toReversed());
  expect((await failureOf(ask('dt', 'all', 'x', { from: '2026-02-01', to: '2026-01-01' }))).status).toBe(422);
});

test('an excerpt is taken from where the match is, even in an attachment', async () => {
  const { items, highlights } = await ask('dt', 'all', 'anggaran -bocor');
  expect([items[0].excerpt, highlights]).toEqual(['anggaran rahasia', ['anggaran']]);
});

test('credential lines of pages, messages and attachments are in Combo Binder', async () => {
  const { items, outsideScope } = await ask('cb', 'domain', 'example.com');
  expect(new Set(items.map((item) => item.login.split('@')[0]))).toEqual(
    new Set(['halaman', 'arsip', 'pesan', 'daftar', 'tanpasandi']),
  );
  expect(outsideScope).toEqual([]);
});

test('trends count by month in the zone, by group, by sector and by country', async () => {
  expect(await owner.call(getTrends, { segment: 'ransomware-monitoring' })).toEqual({
    total: 3,
    month: [
      { key: '2025-12', count: 1 },
      { key: '2026-01', count: 0 },
      { key: '2026-02', count: 2 },
    ],
    group: [
      { key: 'genglive', count: 2 },
      { key: 'genguji3', count: 1 },
    ],
    sector: [
      { key: 'healthcare', count: 1 },
      { key: 'public sector', count: 1 },
    ],
    country: [
      { key: 'ID', count: 1 },
      { key: 'SG', count: 1 },
    ],
  });
  expect((await ask('gm', 'sector', 'government')).trends.month).toEqual([{ key: '2026-04', count: 1 }]);
});

test('a global search has the count and first rows of each module', async () => {
  const { modules } = await owner.call(globalSearch, { query: 'example.com', consent: true });
  expect(modules.map(({ module }) => module)).toEqual(searchModules.map(({ slug }) => slug));
  for (const { module, askedType, total, items, outcome } of modules) {
    const own = await ask(module, askedType, 'example.com');
    expect({ total, items, outcome }).toEqual({ total: own.total, items: own.items.slice(0, 3), outcome: own.outcome });
  }
  expect(modules.find(({ module }) => module === 'cl').outcome).toBe('no_source');
});
