import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeCorpus } from '#core/intel/corpus-write.ts';
import { datasets } from '#core/intel/datasets.ts';
import { storeOf } from '#core/intel/record-kinds.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { sql } from '#platform/db/sql.ts';
import { exportCves, getCve, listCves, suggestCves } from '#shared/contract/cve.ts';
import { failureOf } from '#test/client.ts';
import { affecting, cpe, cpeMatch, epssFile, listRecord, nvdCve, nvdPage, scored } from '#test/cve-fixtures.ts';
import { kevCatalogue } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';

const name = (number) => `CVE-2099-${String(number).padStart(4, '0')}`;
const shelld = affecting(cpeMatch('contoh:shelld', { versionStartIncluding: '5.2', versionEndIncluding: '5.4' }));
const dated = { published: '2026-02-01T18:00:00.000', lastModified: '2026-02-02T00:00:00.000' };
const first = nvdCve(name(1), shelld, scored(5), dated);
const reported = (vendor, product, lessThan) => ({
  affected: [{ vendor, product, versions: [{ version: '0', lessThan, status: 'affected' }] }],
});

let ronda;
let call;
let answersWhenEmpty;
beforeAll(async () => {
  ronda = await startInstallation();
  ({ call } = await ronda.addOrganisation('Satu'));
  await ronda.import('epss', epssFile('2026-03-01', `${name(1)},0.5,0.9`, `${name(3)},0.01,0.4`, `${name(99)},0.9,1`));
  answersWhenEmpty = [await call(listCves, {}), await failureOf(call(getCve, { id: name(1) }))];
  const exploited = [{ cveID: name(4) }, { cveID: name(8), knownRansomwareCampaignUse: 'Known' }];
  await ronda.import('kev', kevCatalogue('2026-03-01', ...exploited));
  await ronda.import(
    'nvd',
    nvdPage(
      [
        first,
        { id: name(2), metrics: { cvssMetricV40: [{ cvssData: { baseScore: 9.3 } }] } },
        nvdCve(name(3), scored(7), affecting(cpeMatch('contoh:webd:-'), cpeMatch('misal:os', { vulnerable: false }))),
        nvdCve(name(4), scored(4), affecting(cpeMatch('nginx:nginx', { versionEndExcluding: '1.10' }))),
        nvdCve(name(5), shelld, { vulnStatus: 'Rejected' }),
      ],
      { timestamp: '2026-03-01T00:00:00.000' },
    ),
  );
  await ronda.import('cvelist', [
    listRecord(
      name(1),
      { title: 'Luapan penyangga', ...reported('Contoh', 'Shelld', '9') },
      { dateUpdated: '2026-02-01' },
    ),
    listRecord(name(6), reported('F5 Networks, Inc.', 'NGINX Open Source', '1.12')),
    listRecord(name(7), reported('PT Contoh', 'Contoh Shelld', '6')),
  ]);
});
afterAll(() => ronda[Symbol.asyncDispose]());

const found = async (filter) => (await call(listCves, filter)).items.map(({ id }) => Number(id.slice(9)));

test('one CVE merges its sources, whichever came first', async () => {
  expect(await call(getCve, { id: 'cve-2099-0001' })).toMatchObject({
    id: name(1),
    title: 'Luapan penyangga',
    cvss: { score: 5, version: '3.1' },
    kev: false,
    epss: 0.5,
    sources: [{ name: 'NVD' }, { name: 'CVE List' }, { name: 'FIRST EPSS' }],
  });
  expect(await call(getCve, { id: name(2) })).toMatchObject({ cvss: { score: 9.3 }, severity: 'critical', epss: null });
  expect(await call(getCve, { id: name(4) })).toMatchObject({ kev: true, cvss: { score: 4 } });
  expect(await call(getCve, { id: name(8) })).toMatchObject({ kev: true, ransomware: true, cvss: null });
});

test.each([
  [{}, [8, 4, 1, 2, 3, 7, 6]],
  [{ cpe: cpe('contoh:shelld:5.4:p1') }, [1, 7]],
  // NVD's analysis of the first overrules its reporter's wider range.
  [{ cpe: 'cpe:/a:contoh:shelld:5.5' }, [7]],
  [{ query: cpe('contoh:shelld:6.0') }, []],
  [{ cpe: cpe('contoh:webd:3.1.7') }, []],
  [{ product: 'webd' }, [3]],
  [{ vendor: 'misal' }, []],
  [{ cpe: 'cpe:/a:f5:nginx:1.9' }, [4, 6]],
  [{ product: 'nginx', version: '1.11' }, [6]],
  [{ product: 'F5 nginx', version: 'nginx/1.11' }, [6]],
  [{ product: 'Contoh WebD' }, [3]],
  [{ vendor: 'Nginx' }, [4, 6]],
  [{ vendor: 'CONTOH', product: 'gateway' }, [8, 4]],
  [{ query: 'luapan PENYANGGA' }, [1]],
  [{ query: name(5) }, [5]],
  [{ query: '%' }, []],
  [{ vendor: '%' }, []],
  [{ severity: 'high' }, [3]],
  [{ kev: true, ransomware: false }, [4]],
  [{ minEpss: 0.01 }, [1, 3]],
  [{ from: '2026-02-02', to: '2026-02-02' }, [1]],
  [{ vendor: 'contoh', kev: false, order: 'newest' }, [7, 3, 1]],
])('%j finds %j', async (filter, numbers) => {
  expect(await found(filter)).toEqual(numbers);
});

test('a word is not a version', async () => {
  expect((await failureOf(found({ product: 'nginx', version: 'latest' }))).errors).toHaveProperty('version');
});

test('an answer about a product says how sure each match is', async () => {
  const { items } = await call(listCves, { vendor: 'contoh', product: 'shelld' });
  expect(items.map(({ confidence }) => confidence)).toEqual(['confirmed', 'possible']);
});

test.each(['priority', 'newest'])('pages by %s neither repeat nor skip', async (order) => {
  const ids = [];
  for (let cursor; cursor !== null; ) {
    const page = await call(listCves, { order, cursor, limit: 2 });
    expect(page.total).toBe(7);
    ids.push(...page.items.map(({ id }) => Number(id.slice(9))));
    cursor = page.nextCursor;
  }
  expect(ids).toEqual(await found({ order }));
});

test.each([
  [{ field: 'name', text: 'cve-2099-0001' }, [name(1)]],
  [{ field: 'name', text: 'CVE-2099-00' }, [1, 2, 3, 4, 5, 6, 7, 8].map(name)],
  [{ field: 'vendor', text: 'NG' }, ['nginx']],
  [{ field: 'product', text: 'ng' }, ['nginx', 'NGINX Open Source']],
  [{ field: 'product', text: 'we', vendor: 'f5' }, []],
])('%j suggests %j', async (input, items) => {
  expect(await call(suggestCves, input)).toEqual({ items });
});

test.each([
  [{ cpe: 'bukan' }, 'cpe'],
  [{ version: '1.0' }, 'product'],
  [{ limit: 101 }, 'limit'],
  [{ cursor: 'x' }, 'cursor'],
])('%j is refused', async (input, field) => {
  expect(Object.keys((await failureOf(call(listCves, input))).errors)).toEqual([field]);
});

test('an export has what the filter finds, with its sources', async () => {
  const { content } = await call(exportCves, { format: 'csv', minEpss: 0.1 });
  expect(Buffer.from(content).toString().trim().split('\r\n').slice(1)).toEqual([
    expect.stringMatching(/^"CVE-2099-0001",.*"5.0","3.1","0.5".*nvd.nist.gov/),
  ]);
});

test('not found, no source and a failing source are three answers', async () => {
  expect(answersWhenEmpty).toMatchObject([{ outcome: 'no_source' }, { status: 404, code: 'no_source' }]);
  const ask = async () => [await call(listCves, { vendor: 'tiada' }), await failureOf(call(getCve, { id: name(99) }))];
  expect(await ask()).toMatchObject([{ outcome: 'nothing_found' }, { status: 404, code: 'not_found' }]);
  await datasets(ronda.context.corpus).update({ status: 'failed' }, { where: { format: 'nvd' } });
  expect(await ask()).toMatchObject([
    { outcome: 'source_failing', failingSources: ['NVD'] },
    { code: 'source_failing' },
  ]);
});

test('a change is taken and listed, also an undated one, and an older file undoes none', async () => {
  const page = (timestamp, ...more) => nvdPage([{ ...first, ...Object.assign({}, ...more) }], { timestamp });
  const countsOf = async (format, file) => (await ronda.import(format, file)).counts;
  expect(await countsOf('nvd', page('2026-03-02T00:00:00', scored(9.8)))).toMatchObject({ added: 0, updated: 1 });
  expect(await countsOf('nvd', page('2026-03-01T00:00:00'))).toMatchObject({ duplicate: 1 });
  expect(await countsOf('epss', epssFile('2026-02-01', `${name(1)},0.1,0.2`))).toMatchObject({ duplicate: 1 });
  expect(await call(getCve, { id: name(1) })).toMatchObject({
    cvss: { score: 9.8 },
    epss: 0.5,
    changes: [{ kind: 'score', from: '5.0 (CVSS 3.1)', to: '9.8 (CVSS 3.1)', source: 'NVD' }, { kind: 'published' }],
  });
});

test('removing or expiring one source leaves what the others say, and at last nothing', async () => {
  const { corpus } = ronda.context;
  const datasetOf = async (format) => (await datasets(corpus).findOne({ where: { format } })).id;
  const expire = (kind, before) => writeCorpus(corpus, () => storeOf(kind).expireSome(corpus, before));
  const soon = new Date(Date.now() + 1000);
  await removeDataset(ronda.context, await datasetOf('nvd'));
  expect(await found({})).toEqual([8, 4, 1, 7, 6]);
  expect(await found({ cpe: cpe('contoh:shelld:8') })).toEqual([1]);

  expect(await expire('kev', new Date(0))).toEqual([]);
  expect(await expire('kev', soon)).toEqual([{ datasetId: await datasetOf('kev'), count: 2 }]);
  expect(await expire('epss', soon)).toEqual([{ datasetId: await datasetOf('epss'), count: 3 }]);
  expect(await found({})).toEqual([7, 6, 1]);
  await removeDataset(ronda.context, await datasetOf('cvelist'));
  const left = sql`SELECT (SELECT COUNT(*) FROM cves) + (SELECT COUNT(*) FROM cve_products) + (SELECT COUNT(*) FROM cve_text)`;
  expect(await corpus.selectNumber(left)).toBe(0);
});
