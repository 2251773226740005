import { chmodSync } from 'node:fs';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { saveFeed } from '#core/ingest/feeds.ts';
import { readSettings } from '#platform/config/settings.ts';
import { sql } from '#platform/db/sql.ts';
import { jobs } from '#platform/jobs/job-table.ts';
import { API_PREFIX } from '#shared/contract/endpoint.ts';
import { testOnSqlite } from '#test/engines.ts';
import { startInstallation } from '#test/installation.ts';
import { freePort, startSmtp } from '#test/servers.ts';
import { reopen } from '#test/upkeep.ts';
import { examine } from './doctor/examine.ts';

const TOKEN = 'token-metrik-yang-panjang';
let ronda;
beforeAll(async () => {
  ronda = await startInstallation({ RONDA_METRICS_TOKEN: TOKEN });
});
afterAll(() => ronda[Symbol.asyncDispose]());

const metrics = (token = TOKEN, origin = ronda.origin) =>
  fetch(`${origin}/metrics`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
const readiness = async () => (await fetch(`${ronda.origin}${API_PREFIX}/ready`)).status;
const doctor = (settings, options) => examine(() => readSettings({ ...ronda.env, ...settings }), options);
const having = (level, results) =>
  results.filter((each) => each.level === level).map(({ check, text }) => `${check}: ${text}`);

test('the doctor finds no fault in a new installation, and warns of what is not set up', async () => {
  const results = await doctor({}, { isThorough: true });
  expect(having('fault', results)).toEqual([]);
  expect(having('warning', results).join()).toMatch(
    /database: it is empty.*mail: no mail server.*workers: no worker.*sources: no feed/,
  );
});

test('the doctor is content with a mail server that answers, a worker that runs and a sound feed', async () => {
  using smtp = await startSmtp();
  const { db } = ronda.context;
  await saveFeed(db, 'kev', { enabled: true });
  await jobs(db).create({ name: 'uji', priority: 0, lastRunAt: new Date(), nextRunAt: new Date(), definition: {} });
  const results = await doctor({ SMTP_URL: smtp.url }, { only: ['mail', 'workers', 'sources'] });
  expect(results.map(({ level }) => level)).toEqual(['ok', 'ok', 'ok']);
});

test('the doctor names each fault and its setting, and repeats no secret', async () => {
  const closed = `127.0.0.1:${await freePort()}`;
  for (const [settings, cause] of [
    [{ PORT: 'abc' }, /^settings: .*PORT: must be a number/],
    [{ RONDA_SECRET_KEY: 'rahasia'.repeat(5) }, /^key: .*another secret key/],
    [{ DATABASE_URL: `mysql://u:rahasia@${closed}/x` }, /^database: .*check DATABASE_URL/],
    [{ SMTP_URL: `smtp://u:rahasia@${closed}` }, /^mail: .*check SMTP_URL/],
    [{ OPENSEARCH_URL: `http://u:rahasia@${closed}` }, /^opensearch: .*check OPENSEARCH_URL/],
    [{ RONDA_DATA_DIR: `${ronda.write('berkas', '')}/data` }, /^disk: .*check RONDA_DATA_DIR/],
  ]) {
    const results = await doctor(settings);
    expect(having('fault', results)[0]).toMatch(cause);
    expect(JSON.stringify(results)).not.toContain('rahasia');
  }

  const { db, settings } = ronda.context;
  await saveFeed(db, 'kev', { failures: 3 });
  await jobs(db).update({ failedAt: new Date(), failReason: 'rusak' }, { where: { name: 'uji' } });
  chmodSync(`${settings.dataDir}/secret.key`, 0o644);
  const results = await doctor({ PUBLIC_URL: 'http://ronda.example.com' });
  expect(having('fault', results).join()).toMatch(/workers: "uji" failed \(rusak\).*sources: kev has failed 3/);
  expect(having('warning', results).join()).toMatch(/settings: PUBLIC_URL is plain HTTP.*key: .*chmod 600/);
});

testOnSqlite('the command fails on a fault, and on a warning only when strict', async () => {
  const runs = await Promise.all(
    [['mail'], ['mail', 'sources', '--strict']].map((args) => ronda.run(['doctor', ...args])),
  );
  expect(runs.map(({ code }) => code)).toEqual([0, 1]);
  expect(runs[1].stderr).toBe('ronda: something to fix in: mail, sources\n');
});

test('metrics are off without a token, and for no one but its bearer', async () => {
  const { call } = await ronda.addOrganisation('Pusat', { isOperator: true });
  for (const token of [null, `${TOKEN}x`, call.token]) expect((await metrics(token)).status).toBe(401);
  await using plain = await reopen(ronda, { RONDA_METRICS_TOKEN: undefined });
  for (const token of [null, TOKEN]) expect((await metrics(token, plain.origin)).status).toBe(404);
});

test('metrics count what is stored and asked, and name nothing that anyone typed', async () => {
  await metrics();
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  await ronda.import('combo', 'budi@example.com:satu-dua\nsari@example.com:tiga-empat', { name: 'Daftar Budi' });
  await owner.search('combo-binder', 'email', 'budi@example.com');
  for (const path of ['/budi@example.com', `${API_PREFIX}/findings/4711`]) await fetch(ronda.origin + path);

  const response = await metrics();
  const text = await response.text();
  expect(response.headers.get('content-type')).toMatch(/^text\/plain; .*version=0\.0\.4/);
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'ronda_ready 1',
      'ronda_stored{kind="credentials"} 2',
      'ronda_jobs{state="failed"} 1',
      'ronda_feed_failures{feed="kev"} 3',
      'ronda_http_request_duration_seconds_count{method="POST",route="/:segment/search",status="2xx"} 1',
      'ronda_http_request_duration_seconds_count{method="GET",route="other",status="4xx"} 1',
    ]),
  );
  expect(text).toContain('process_resident_memory_bytes');
  expect(text.match(/\{.*\}/g).join()).not.toMatch(/budi|example|satu|4711/i);
});

test('a server is not ready while its database is newer or fails, and its metrics say so', async () => {
  const { corpus } = ronda.context;
  expect(await readiness()).toBe(200);
  await corpus.insertNew('corpus_migrations', ['name'], [['999-nanti']]);
  expect(await readiness()).toBe(503);
  await corpus.execute(sql`DELETE FROM corpus_migrations WHERE name = '999-nanti'`);

  const select = vi.spyOn(corpus, 'select').mockRejectedValue(new Error('gone'));
  expect([await readiness(), await (await metrics()).text()]).toEqual([503, expect.stringContaining('ronda_ready 0')]);
  select.mockRestore();
  expect(await readiness()).toBe(200);
});
