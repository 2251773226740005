import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { searchCompanies } from '#core/companies/search.ts';
import { writeCorpus } from '#core/intel/corpus-write.ts';
import { loadDatasets } from '#core/intel/datasets.ts';
import { expire } from '#core/intel/expire.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { findRecordsInRows } from '#core/search/find-records.ts';
import { buildIndex } from '#core/search-index/build.ts';
import { findCompaniesInOpenSearch } from '#core/search-index/companies.ts';
import { findRecordsInOpenSearch, recordsSubject } from '#core/search-index/records.ts';
import { searchIndexStatus } from '#core/search-index/status.ts';
import { sql } from '#platform/db/sql.ts';
import { OpenSearch } from '#platform/net/opensearch.ts';
import { findCompanies } from '#shared/contract/companies.ts';
import { erasePerson } from '#shared/contract/erasure.ts';
import { awkwardPages, awkwardSearches, comparable } from '#test/awkward-search.ts';
import { startInstallation } from '#test/installation.ts';
import { startOpenSearch } from '#test/opensearch-server.ts';
import { importCorpus } from '#test/search-corpus.ts';
import { startHttp } from '#test/servers.ts';
import { buildIndexesJob, updateIndexesJob } from './jobs.ts';

const NAMES = ['PT Bank Contoh Tbk', 'Bank Co', 'Société Générale Uji SA', 'O’Brien & Sons Ltd', '数据 公司', 'A B C'];
const COMPANIES = Array.from(
  { length: 120 },
  (_, n) => `${1000 + n},Uji${n % 7} ${NAMES[n % 6]},${n % 4 ? 'ID' : 'SG'}`,
);
const pageSaying = (text) => JSON.stringify({ title: 'Baru', text, date: '2026-05-01' });

// OpenSearch is slow to start, so it runs once, beside the database that large installations have.
describe('with OpenSearch', () => {
  const stack = new AsyncDisposableStack();
  let [ronda, owner, server, relay, context] = [];
  let isDown = false;

  /** Patient enough that a busy machine is not taken for an outage. */
  async function reconnect() {
    await context.openSearch.close();
    context.openSearch = new OpenSearch(context.settings.openSearchUrl, context.resolver, true, { patience: 120_000 });
  }

  beforeAll(async () => {
    const starting = startOpenSearch().then((started) => stack.use(started));
    relay = stack.use(
      await startHttp((incoming, response) => {
        if (isDown) return response.destroy();
        const { method, url: path, headers } = incoming;
        const onward = request({ host: '127.0.0.1', port: server.port, method, path, headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
        );
        incoming.pipe(onward.on('error', () => response.destroy()));
      }),
    );
    try {
      ronda = stack.use(
        await startInstallation({ OPENSEARCH_URL: `http://ronda:kata%40sandi@localhost:${relay.port}` }),
      );
      context = ronda.context;
      await reconnect();
      owner = await ronda.addOrganisation('Satu', { isOperator: true });
      await importCorpus(ronda);
      await ronda.import('documents', await awkwardPages(300, 1), { name: 'acak' });
      await ronda.import('companies', ['number,name,country', ...COMPANIES].join('\n'));
    } finally {
      server = await starting;
    }
  }, 600_000);
  afterAll(() => stack.disposeAsync());

  const state = async () => (await searchIndexStatus(context)).state;
  const indexNames = async () => Object.keys(await (await fetch(`${server.url}/ronda-*/_alias`)).json()).sort();
  const datasetNamed = async (wanted) =>
    (await loadDatasets(context.corpus, {})).find(({ name }) => name === wanted).id;
  const work = async () => {
    for (const job of [updateIndexesJob, buildIndexesJob]) await ronda.runJob(job);
  };

  async function watched(ask) {
    const before = relay.requests.length;
    const answer = await ask();
    return { ...answer, isFromOpenSearch: relay.requests.slice(before).some(({ url }) => url.includes('/_search')) };
  }
  const search = (query, segment = 'dark-web') => watched(() => owner.search(segment, 'all', query));
  const companies = (query) => watched(() => owner.call(findCompanies, { query }));

  async function expectSameRecords(count) {
    const datasetIds = (await loadDatasets(context.corpus, {})).map(({ id }) => id);
    let found = 0;
    for (const wanted of await awkwardSearches(count, datasetIds)) {
      const expected = comparable(await findRecordsInRows(context.corpus, wanted));
      expect(comparable(await findRecordsInOpenSearch(context, wanted)), JSON.stringify(wanted)).toEqual(expected);
      found += Math.sign(expected.total);
    }
    return found;
  }

  test('the database answers until a worker has built the index, and then OpenSearch answers the same', async () => {
    const asked = [
      ['bocor -data'],
      ['"PT KA" milik'],
      ['example.com'],
      ['penjual', 'telegram'],
      ['PT Sehat Contoh', 'ransomware-monitoring'],
      ['dinas', 'government-monitoring'],
    ];
    const ask = async () => {
      const answers = [await companies('contoh bank')];
      for (const [query, segment] of asked) answers.push(await search(query, segment));
      return answers;
    };
    const before = await ask();
    expect(before.map(({ items, isFromOpenSearch }) => items.length > 0 && !isFromOpenSearch)).not.toContain(false);
    expect(await state()).toBe('building');
    await work();
    expect(await state()).toBe('current');
    expect(await ask()).toEqual(before.map((answer) => ({ ...answer, isFromOpenSearch: true })));
    expect(relay.requests[0].headers.authorization).toBe(`Basic ${btoa('ronda:kata@sandi')}`);
  });

  test('awkward queries find the same records and companies in both', async () => {
    expect(await expectSameRecords(80)).toBeGreaterThan(100);
    const inOpenSearch = async (phrases, limit) => {
      const ids = await findCompaniesInOpenSearch(context, phrases, limit);
      expect(ids).toBeDefined();
      return ids;
    };
    for (const query of [
      'bank',
      'Bank Co',
      'conto ba',
      'societe gen',
      'o’brien',
      '数据',
      'sons uji3',
      '1007',
      'b*',
      'tiada',
    ])
      for (const country of [undefined, 'SG']) {
        const wanted = { query, country, limit: 5 };
        expect(await searchCompanies(context.corpus, wanted, inOpenSearch)).toEqual(
          await searchCompanies(context.corpus, wanted),
        );
      }
  });

  test('while it is down or behind, imports succeed and searches are right; then it catches up', async () => {
    await ronda.import('documents', pageSaying('kelinci lama'), { name: 'lama' });
    await work();
    isDown = true;
    expect(await search('kelinci')).toMatchObject({ total: 1 });
    expect((await ronda.import('documents', pageSaying('kelinci baru'), { name: 'baru' })).failures).toEqual([]);
    await ronda.import('companies', 'number,name,country\n1000,Ganti Kelinci,SG');
    await removeDataset(context, await datasetNamed('lama'));
    await work();
    expect(await state()).toBe('unreachable');
    expect(ronda.logLines.join('')).not.toMatch(/kata(@|%40)sandi|kelinci/);

    isDown = false;
    // A new client, in place of waiting until the old one is tried again.
    await reconnect();
    for (const [expected, isFromOpenSearch] of [
      ['behind', false],
      ['current', true],
    ]) {
      expect(await state()).toBe(expected);
      expect(await search('kelinci')).toMatchObject({
        total: 1,
        items: [{ excerpt: 'kelinci baru' }],
        isFromOpenSearch,
      });
      expect(await search('kelinci lama')).toMatchObject({ total: 0, isFromOpenSearch });
      expect(await companies('kelinci')).toMatchObject({ items: [{ name: 'Ganti Kelinci' }], isFromOpenSearch });
      await work();
    }
  });

  test('a build that is cut short goes on, misses no change made meanwhile, and never stops the searching', async () => {
    const [before, stopping] = [await indexNames(), new AbortController()];
    const options = { signal: stopping.signal, isForced: true, onCopied: () => stopping.abort(new Error('stopped')) };
    await expect(buildIndex(context, context.openSearch, recordsSubject, options)).rejects.toThrow('stopped');
    const begun = await indexNames();
    await ronda.import('documents', pageSaying('kancil'), { name: 'kancil' });
    await removeDataset(context, await datasetNamed('baru'));
    await ronda.runJob(updateIndexesJob);
    expect(await search('kancil')).toMatchObject({ total: 1, isFromOpenSearch: true });
    await work();
    expect(await indexNames()).toEqual([before[0], begun.find((name) => !before.includes(name))]);
    expect([(await search('kancil')).total, (await search('kelinci')).total, await state()]).toEqual([1, 0, 'current']);

    const resumed = await indexNames();
    let result;
    const reindexing = ronda.run(['reindex']).then((ended) => {
      result = ended;
    });
    for (; !result; await sleep(100)) expect((await search('kancil')).total).toBe(1);
    await reindexing;
    expect(result).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^records: \d{3} indexed\ncompanies: 120 indexed\n$/),
    });
    expect((await indexNames()).map((name) => resumed.includes(name))).toEqual([false, false]);
    await expectSameRecords(5);
  });

  test.each([
    [
      'OpenSearch has lost the index',
      async () => fetch(`${server.url}/${(await indexNames())[1]}`, { method: 'DELETE' }),
    ],
    [
      'the database is from another backup',
      () => writeCorpus(context.corpus, () => context.corpus.execute(sql`UPDATE search_indexes SET step = step + 5`)),
    ],
  ])('when %s, the database answers and the index is built again', async (_, damage) => {
    const lost = (await indexNames())[1];
    await damage();
    expect([await state(), (await search('kancil')).total]).toEqual([expect.not.stringMatching('current'), 1]);
    await work();
    expect([await state(), (await indexNames()).length, (await indexNames()).includes(lost)]).toEqual([
      'current',
      2,
      false,
    ]);
    await expectSameRecords(5);
  });

  test('an address that is erased while it is down is not found once it is back', async () => {
    const email = 'jual@example.net';
    expect(await search(email)).toMatchObject({ outcome: 'found', isFromOpenSearch: true });
    isDown = true;
    await owner.call(erasePerson, { email });
    await work();
    isDown = false;
    await work();
    expect(await search(email)).toMatchObject({ total: 0, isFromOpenSearch: true });
    await expectSameRecords(5);
  });

  test('what expires leaves OpenSearch too', async () => {
    await expire(context, 'page', new Date(Date.now() + 1000), new AbortController().signal);
    await work();
    expect(await search('bocor')).toMatchObject({ total: 0, isFromOpenSearch: true });
  });
});

// The unspecified address is not loopback, and yet would reach only this test's server.
test.each(['0.0.0.0', 'cari.example'])('offline, OpenSearch at %s is not contacted', async (host) => {
  using server = await startHttp((_request, response) => response.end());
  const openSearch = new OpenSearch(`http://${host}:${server.port}`, { addresses: async () => ['0.0.0.0'] }, true);
  await expect(openSearch.ask((client) => client.info())).rejects.toThrow('RONDA_OFFLINE is on');
  await openSearch.close();
  expect(server.requests).toEqual([]);
});
