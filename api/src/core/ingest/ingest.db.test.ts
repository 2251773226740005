import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sql } from '#platform/db/sql.ts';
import { dismissFailure } from '#shared/contract/sources.ts';
import { source as kev } from '#sources/kev/source.ts';
import { kevCatalogue, lines, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startHttp } from '#test/servers.ts';
import { datasets } from '../intel/datasets.ts';
import { selectReports } from '../vulnerabilities/reports.ts';
import { feeds } from './feeds.ts';
import { syncFeed } from './sync.ts';

const counts = (changes) => ({ read: 0, added: 0, updated: 0, duplicate: 0, rejected: 0, ...changes });

describe('importing', () => {
  test('counts add up, within a file and across files', async () => {
    await using ronda = await startInstallation();
    const list =
      'a@example.com:x\nA@Example.com;x\na@example.com:X\nhttps://example.org/in:a@example.com:x\nhttps://Example.org/in/?sid=1|a@example.com|x\nrusak';
    expect((await ronda.import('combo', list)).counts).toEqual(
      counts({ read: 6, added: 3, duplicate: 2, rejected: 1 }),
    );
    expect((await ronda.import('combo', list)).counts).toEqual(counts({ read: 6, duplicate: 5, rejected: 1 }));
    expect((await ronda.import('combo', list, { name: 'Sumber lain' })).counts).toMatchObject({ added: 3 });
  });

  test('two importers at once store each row once, and the totals agree', async () => {
    await using ronda = await startInstallation();
    const files = [0, 15_000].map((offset) =>
      ronda.write(
        `${offset}.txt`,
        lines(45_000, (n) => `u${n + offset}@d${(n + offset) % 500}.example:x`),
      ),
    );
    const results = await Promise.all(files.map((file) => ronda.run(['import', 'combo', file, '--json'])));
    expect(results.reduce((sum, { stdout }) => sum + JSON.parse(stdout).added, 0)).toBe(60_000);
    const { corpus } = ronda.context;
    for (const total of [
      sql`SELECT COUNT(*) FROM credentials`,
      sql`SELECT SUM(total) FROM credential_counts`,
      sql`SELECT SUM(size) FROM datasets`,
    ]) {
      expect(await corpus.selectNumber(total)).toBe(60_000);
    }
  });

  test('a cut-off archive fails, is never reported as clean, and a whole copy completes it', async () => {
    await using ronda = await startInstallation();
    const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
    const whole = gzipSync('staf8@example.com:bukit78\n');
    expect((await ronda.import('combo', whole.subarray(0, -8), { label: 'a.gz' })).failures).toEqual([
      expect.stringContaining('cut off'),
    ]);
    await ronda.import('combo', 'lain@example.com:x');
    expect(await owner.search('combo-binder', 'email', 'staf8@example.com')).toMatchObject({
      outcome: 'source_failing',
      failingSources: ['Combo list'],
    });
    await ronda.import('combo', whole, { label: 'a.gz' });
    expect(await owner.search('combo-binder', 'email', 'staf8@example.com')).toMatchObject({
      outcome: 'found',
      total: 1,
      failingSources: [],
    });
  });

  test("a failed file leaves its breach's date alone, and the operator can dismiss the failure", async () => {
    await using ronda = await startInstallation();
    const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true });
    const answer = () => owner.search('credential-lookout', 'domain', 'example.com');
    await ronda.import('combo', 'a@example.com:x', { name: 'Forum', facts: { breachDate: new Date('2025-01-02') } });
    await ronda.import('combo', '<html></html>', { name: 'Forum', facts: { breachDate: new Date('2019-01-01') } });
    expect(await answer()).toMatchObject({ items: [{ date: '2025-01-02T00:00:00.000Z' }], failingSources: ['Forum'] });
    await owner.call(dismissFailure, { id: (await datasets(ronda.context.corpus).findOne()).id });
    expect((await answer()).failingSources).toEqual([]);
  });

  test('an import that was killed shows as failing once it has been silent for a while', async () => {
    await using ronda = await startInstallation();
    const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
    await ronda.import('combo', 'a@example.com:x');
    await datasets(ronda.context.corpus).update(
      { status: 'running', activeAt: new Date(Date.now() - 600_000) },
      { where: { kind: 'list' } },
    );
    expect((await owner.search('combo-binder', 'email', 'b@example.com')).outcome).toBe('source_failing');
  });

  test('a repost fills in a claim without making it recent, and is searchable by what it added', async () => {
    await using ronda = await startInstallation();
    const owner = await ronda.addOrganisation('Satu');
    const first = post('PT Contoh', { discovered: '2025-01-01 00:00:00', description: 'lama' });
    const repost = post('pt contoh', {
      discovered: '2025-06-01 00:00:00',
      website: 'example.com',
      description: 'baru',
    });
    await ronda.import('ransomwatch', [first]);
    expect((await ronda.import('ransomwatch', [repost])).counts).toEqual(counts({ read: 1, updated: 1 }));
    expect((await ronda.import('ransomwatch', [first, repost, first])).counts).toEqual(
      counts({ read: 3, duplicate: 3 }),
    );
    expect((await owner.search('ransomware-monitoring', 'domain', 'example.com')).items).toMatchObject([
      { date: '2025-01-01T00:00:00.000Z', description: 'baru' },
    ]);
    expect([
      (await owner.search('ransomware-monitoring', 'keyword', 'baru')).total,
      (await owner.search('ransomware-monitoring', 'keyword', 'lama')).total,
    ]).toEqual([1, 0]);
  });
});

describe('downloading', () => {
  const catalogue = (...ids) =>
    JSON.stringify(kevCatalogue('2026-01-05', ...ids.map((id) => ({ cveID: `CVE-2099-000${id}` }))));

  async function startPublisher() {
    const answers = [];
    const server = await startHttp((_request, response) => answers.shift()(response));
    const ronda = await startInstallation({
      RONDA_ALLOW_NETWORKS: '127.0.0.0/8',
      RONDA_SOURCE_KEV_URL: `${server.url}/kev.json?key=kunci-rahasia`,
    });
    return {
      ronda,
      requests: server.requests,
      sync(...next) {
        answers.splice(0, answers.length, ...next);
        return syncFeed(ronda.context, kev);
      },
      dataset: () => datasets(ronda.context.corpus).findOne(),
      async [Symbol.asyncDispose]() {
        server[Symbol.dispose]();
        await ronda[Symbol.asyncDispose]();
      },
    };
  }
  const answer =
    (status, body = '', headers = {}) =>
    (response) =>
      response.writeHead(status, headers).end(body);
  const cutOff = (response) =>
    response.writeHead(200, { 'content-length': 9999, etag: '"2"' }).write(catalogue(2), () => response.destroy());

  test('the next request is conditional, and "not modified" is a success', async () => {
    await using publisher = await startPublisher();
    await publisher.sync(answer(200, catalogue(1), { etag: '"1"' }));
    expect(await publisher.sync(answer(304))).toEqual({ counts: counts(), failures: [] });
    expect(publisher.requests.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"1"']);
    expect(publisher.requests[0].headers['user-agent']).toContain('Ronda');
  });

  test.each([
    [
      'a web page',
      [answer(200, '<html><body><p>Pindah ke example.org</p></body></html>', { etag: '"2"' })],
      /web page/,
    ],
    ['an error in JSON', [answer(200, '{"error":"later"}', { etag: '"2"' })], /"vulnerabilities" list/],
    ['an empty body', [answer(200, '', { etag: '"2"' })], /empty/],
    ['a missing file', [answer(404)], /HTTP 404/],
    ['a dropped connection', [cutOff, cutOff, cutOff], /closed|length/],
  ])('%s fails visibly, keeps what was stored and does not move the cursor', async (_name, answers, cause) => {
    await using publisher = await startPublisher();
    await publisher.sync(answer(200, catalogue(1), { etag: '"1"' }));
    const { lastSuccessAt } = await publisher.dataset();
    await publisher.sync(...answers);
    const dataset = await publisher.dataset();
    expect(dataset).toMatchObject({
      status: 'failed',
      lastError: expect.stringMatching(cause),
      fetchCursor: { etag: '"1"' },
      lastSuccessAt,
      size: 1,
    });
    expect(dataset.lastError).not.toContain('kunci-rahasia');
    expect(await selectReports(publisher.ronda.context.corpus, sql`1 = 1`)).toMatchObject([
      { data: { cve: 'CVE-2099-0001' } },
    ]);
  });

  test('a passing fault is retried, and a long Retry-After postpones the next run', async () => {
    await using publisher = await startPublisher();
    expect(await publisher.sync(answer(503), answer(200, catalogue(1)))).toMatchObject({
      counts: { added: 1 },
      failures: [],
    });
    expect((await publisher.sync(answer(429, '', { 'retry-after': '36000' }))).failures).toEqual([
      expect.stringContaining('HTTP 429'),
    ]);
    expect(publisher.requests).toHaveLength(3);
    expect((await feeds(publisher.ronda.context.db).findOne()).nextRunAt - Date.now()).toBeGreaterThan(35_000_000);
  });
});
