// Generated from the contract: whatever a key can call is called here, and none may tell of a restricted source's data.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exampleOf } from '#http/examples.ts';
import { isOpenToKeys } from '#shared/contract/endpoint.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { checkText, getThreatsPart } from '#shared/contract/osint.ts';
import { addPatrol, getPatrol, listResults, listRuns } from '#shared/contract/patrols.ts';
import { addSupplier, getSupplier } from '#shared/contract/suppliers.ts';
import { listPhishing } from '#shared/contract/threats.ts';
import { startInstallation } from '#test/installation.ts';
import { features, routes } from '../registry.ts';

const MARK = 'terlarang';
const SIGNS = new RegExp(`${MARK}|ransomware\\.live|openphish`, 'i');
const PAGE = 'https://halaman.example.net/login';
const today = `${new Date().toISOString().slice(0, 10)} 00:00:01`;
const claim = (victim, domain, group) => ({
  victim,
  domain,
  group,
  country: 'ID',
  description: MARK,
  discovered: today,
});

let ronda;
let owner;
let key;
beforeAll(async () => {
  ronda = await startInstallation();
  owner = await ronda.addOrganisation('Bank Sentosa', { domains: ['banksentosa.example'], brands: ['Bank Sentosa'] });
  key = await ronda.addKey(owner);
  await owner.call(addSupplier, { name: 'Pemasok', domains: ['pemasok.example'] });
  const search = { type: 'country', query: 'ID' };
  await owner.call(addPatrol, { ...exampleOf(addPatrol), search });
  await ronda.import(
    'ransomware-live',
    JSON.stringify([
      claim('Bank Sentosa', 'banksentosa.example', MARK),
      claim('Bank Sentosa', 'banksentosa.example', 'akira'),
      claim('Pemasok', 'pemasok.example', MARK),
    ]),
  );
  await ronda.import(
    'ransomlook',
    JSON.stringify([{ post_title: 'Bank Sentosa', group_name: 'akira', discovered: today }]),
  );
  await ronda.import(
    'openphish',
    `https://banksentosa-${MARK}.example.net/login\n${PAGE}\nhttps://pemasok.example/${MARK}`,
  );
  await ronda.import('phishing-database', 'bebas.example.net');
  const attribute = {
    uuid: crypto.randomUUID(),
    type: 'url',
    value: `https://example.org/${MARK}`,
    to_ids: true,
    timestamp: '1767225600',
  };
  await ronda.import(
    'misp',
    JSON.stringify({
      Event: {
        uuid: crypto.randomUUID(),
        info: MARK,
        date: '2026-01-01',
        Tag: [{ name: 'tlp:amber' }],
        Attribute: [attribute],
      },
    }),
  );
  await ronda.patrol();
  for (const feature of features) await feature.patrolNow?.(ronda.context, new AbortController().signal);
  await ronda.patrol();
});
afterAll(() => ronda[Symbol.asyncDispose]());

function inputsFor(endpoint) {
  const choices = {
    id: [1, 2, 3, 4, 5, 6],
    segment: ['ransomware-monitoring'],
    scheduler: ['ransomware-scheduler'],
    feed: ['malware', 'phishing'],
    query: endpoint.method === 'GET' ? [undefined] : ['banksentosa.example', 'example.net'],
    text: ['example.net example.org'],
  };
  return Object.entries(choices)
    .filter(([name]) => name in endpoint.input.shape)
    .reduce(
      (inputs, [name, values]) => inputs.flatMap((input) => values.map((value) => ({ ...input, [name]: value }))),
      [exampleOf(endpoint)],
    );
}

async function routesThatTell(call) {
  const reading = routes
    .map(({ endpoint }) => endpoint)
    .filter((endpoint) => isOpenToKeys(endpoint) && !endpoint.upload)
    .filter(
      ({ method, access, path }) =>
        method === 'GET' || ['search', 'export'].includes(access) || path.endsWith('/preview'),
    )
    .filter(({ method }) => method !== 'DELETE');
  const telling = new Set();
  for (const endpoint of reading) {
    for (const input of inputsFor(endpoint)) {
      const answer = await call(endpoint, input).catch((error) => expect(error.status).toBeLessThan(500) && {});
      const text = answer.content ? Buffer.from(answer.content).toString() : JSON.stringify(answer);
      if (SIGNS.test(text)) telling.add(`${endpoint.method} ${endpoint.path}`);
    }
  }
  return [...telling];
}

test('what a person is shown of restricted sources, a key is not', async () => {
  expect(await routesThatTell(key.call)).toEqual([]);
  expect(await routesThatTell(owner.call)).toEqual(
    expect.arrayContaining([
      'GET /findings',
      'GET /findings/changes',
      'GET /brand/lookalikes',
      'GET /brand/lookalikes/{id}/events',
      'GET /suppliers/{id}',
      'GET /{scheduler}/{id}/results',
      'POST /{scheduler}/preview',
      'POST /{segment}/search',
      'POST /global-breach/search',
      'GET /threat-feeds',
      'GET /threat-feeds/{id}',
      'GET /phishing-feed',
      'POST /osint/threats',
      'POST /osint/check',
    ]),
  );
});

test('a finding that a free source also knows reaches a key, as that source tells it', async () => {
  const own = { kind: 'ransomware-claim', query: 'Sentosa' };
  expect((await owner.call(listFindings, own)).total).toBe(2);
  expect(await key.call(listFindings, own)).toMatchObject({
    total: 1,
    items: [{ evidence: { group: 'akira' }, sources: [{ name: 'RansomLook' }] }],
  });
});

test("a patrol's counts are of the results that its reader is shown", async () => {
  const patrol = { scheduler: 'ransomware-scheduler', id: 1 };
  const counts = async ({ call }) => {
    const { resultCount, lastRun } = await call(getPatrol, patrol);
    const runs = (await call(listRuns, patrol)).items;
    expect(lastRun).toEqual(runs[0]);
    return [(await call(listResults, patrol)).total, resultCount, runs.reduce((sum, run) => sum + run.resultCount, 0)];
  };
  expect(await counts(owner)).toEqual([3, 3, 3]);
  expect(await counts(key)).toEqual([0, 0, 0]);
});

test('a key cannot read a restricted feed by asking about each address', async () => {
  const verdicts = async ({ call }) => [
    (await call(listPhishing, { query: PAGE })).lookUp.verdict,
    (await call(getThreatsPart, { query: PAGE })).verdict,
    (await call(checkText, { text: PAGE })).items[0].result,
    (await call(listPhishing, {})).total,
  ];
  expect(await verdicts(owner)).toEqual(['listed', 'listed', 'listed', 4]);
  expect(await verdicts(key)).toEqual(['not_listed', 'not_listed', 'not_listed', 1]);
});

test("a supplier's phishing is counted for a key only as the free sources report it", async () => {
  const { id } = await owner.call(addSupplier, { name: 'Kurir', domains: ['kurir.example'] });
  await ronda.import('openphish', 'https://kurir.example/satu\nhttps://kurir.example/dua');
  await ronda.import('phishtank', 'phish_id,url,target\n1,https://kurir.example/dua,Other');
  await ronda.patrol();
  const hosted = async ({ call }) =>
    (await call(getSupplier, { id })).factors.find(({ code }) => code === 'phishing-hosted')?.count;
  expect([await hosted(owner), await hosted(key)]).toEqual([2, 1]);
});
