// The compose file's topology as processes: its proxy, the site, two APIs and two workers, each with its own data folder.
import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import mysql from 'mysql2/promise';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createOrganisation } from '#core/access/organisations.ts';
import { datasets } from '#core/intel/datasets.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { hashPassword } from '#platform/crypto/passwords.ts';
import { sql } from '#platform/db/sql.ts';
import { forgotPassword, getSession, signIn, signOut } from '#shared/contract/auth.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { exportResults, search } from '#shared/contract/search.ts';
import { checkSetupLink, completeSetup } from '#shared/contract/setup.ts';
import { uploadImport } from '#shared/contract/sources.ts';
import { mounts } from '../../src/features/registry.ts';
import { asVisitor, clientWith, failureOf, signedIn, solveBotCheck, visitorHeaders } from '../client.ts';
import { lines } from '../fixtures.ts';
import { createSandbox, PASSWORD, RONDA } from '../sandbox.ts';
import { startSmtp } from '../servers.ts';
import { readCompose, startProxy } from './compose.ts';

const SECRET_KEY = 'k'.repeat(64);
const OPERATOR = 'op@example.com';
const PATIENTLY = { timeout: 150_000, interval: 250 };
const addresses = { site: ['127.0.0.2'], api: ['127.0.0.3', '127.0.0.4'], worker: ['127.0.0.5', '127.0.0.6'] };

/** The compose file's own address, with the password and the rights that MySQL's image would give its account. */
async function withAccountOf({ services }, rootUrl) {
  const url = Object.assign(new URL(services.api.environment.DATABASE_URL), { pathname: new URL(rootUrl).pathname });
  const { MYSQL_USER, MYSQL_PASSWORD } = services.mysql.environment;
  const root = await mysql.createConnection(rootUrl);
  await root.query('DROP USER IF EXISTS ?', [MYSQL_USER]);
  await root.query('CREATE USER ? IDENTIFIED BY ?', [MYSQL_USER, MYSQL_PASSWORD]);
  await root.query('GRANT ALL ON ??.* TO ?', [url.pathname.slice(1), MYSQL_USER]);
  const [[{ socket }]] = await root.query('SELECT @@socket AS socket');
  await root.end();
  url.search = url.search.replace('/run/mysqld/mysqld.sock', socket);
  return url.href;
}

describe('two APIs and two workers behind the proxy', () => {
  const stack = new AsyncDisposableStack();
  let [sandbox, smtp, proxy, nodes, apis, context] = [];

  beforeAll(async () => {
    smtp = stack.use(await startSmtp());
    sandbox = stack.use(await createSandbox({ SMTP_URL: smtp.url }));
    const { PORT } = sandbox.env;
    const compose = await readCompose({
      RONDA_SECRET_KEY: SECRET_KEY,
      MYSQL_PASSWORD: 'p',
      PUBLIC_URL: sandbox.origin,
    });
    proxy = stack.use(await startProxy(compose, { folder: sandbox.folder, port: PORT, addresses }));
    const DATABASE_URL = await withAccountOf(compose, sandbox.env.DATABASE_URL);
    // All at once on an empty database, as Compose starts them.
    nodes = await Promise.all(
      Object.entries(addresses).flatMap(([part, hosts]) =>
        hosts.map(async (HOST) => {
          const { command, environment, healthcheck } = compose.services[part];
          const dataDir = path.join(sandbox.folder, HOST);
          const own = { HOST, PORT, DATABASE_URL, RONDA_DATA_DIR: dataDir };
          const workerPort = environment.RONDA_WORKER_PORT && PORT;
          const started = await sandbox.start([RONDA, ...command], {
            ...environment,
            ...own,
            RONDA_WORKER_PORT: workerPort,
          });
          const probe = healthcheck.test.slice(2).map((word) => word.replace('127.0.0.1:4321', `${HOST}:${PORT}`));
          const checkHealth = () => promisify(execFile)(process.execPath, probe);
          return { ...started, part, dataDir, origin: `http://${HOST}:${PORT}`, checkHealth };
        }),
      ),
    );
    apis = nodes.filter(({ part }) => part === 'api');
    context = stack.use(await openContext(readSettings({ ...sandbox.env, RONDA_SECRET_KEY: SECRET_KEY })));
  });
  afterAll(() => stack.disposeAsync());

  const onEach = (token) => apis.map(({ origin }) => clientWith(origin, { authorization: `Bearer ${token}` }));
  const statusesOf = async (calls) =>
    (await Promise.allSettled(calls)).map(({ reason }) => reason?.status ?? 200).sort();

  test('each part passes its health check, and the proxy sends each path to its part', async () => {
    // As Docker does, it tries again: a node that is busy starting may not be ready in time.
    for (const node of nodes) await expect.poll(node.checkHealth, PATIENTLY).toBeDefined();
    expect((await fetch(proxy.healthUrl)).status).toBe(200);
    const answerAt = async (origin, address) => {
      const { status, headers } = await fetch(origin + address, { redirect: 'manual' });
      return [status, headers.get('content-type'), headers.get('content-security-policy')];
    };
    expect(await answerAt(sandbox.origin, '/en')).toEqual([200, expect.stringContaining('html'), expect.any(String)]);
    const outward = ['/cti-api', ...mounts.map((mount) => mount.path).filter((each) => each !== '/metrics')];
    expect(outward).toEqual(expect.arrayContaining(['/api/v3', '/taxii2']));
    for (const prefix of outward) {
      const direct = await answerAt(apis[0].origin, `${prefix}/tiada`);
      expect(await answerAt(sandbox.origin, `${prefix}/tiada`), prefix).toEqual(direct);
      if (prefix !== '/cti-api') expect(await answerAt(nodes[0].origin, `${prefix}/tiada`), prefix).not.toEqual(direct);
    }
    // Ronda's own answers all have a policy, so this one is the proxy's.
    for (const address of ['/metrics', '/METRICS/'])
      expect(await answerAt(sandbox.origin, address)).toEqual([404, null, null]);
  });

  test('both APIs print a set-up link that works, once', async () => {
    const tokens = apis.map(({ output }) => /#token=(\S+)/.exec(output.stdout)[1]);
    for (const token of tokens) await asVisitor(sandbox.origin, checkSetupLink, { token });
    const form = {
      name: 'Op',
      email: OPERATOR,
      password: PASSWORD,
      organisationName: 'Satu',
      domains: ['example.com'],
      approveDomains: true,
    };
    const attempts = apis.map(({ origin }, n) => asVisitor(origin, completeSetup, { ...form, token: tokens[n] }));
    expect(await statusesOf(attempts)).toEqual([200, 403]);
  });

  test('a sign-in holds on both APIs and on the site, and ends on all', async () => {
    const { token } = await signedIn(sandbox.origin, OPERATOR);
    const [first, second] = onEach(token);
    const dashboard = async () =>
      (
        await fetch(`${sandbox.origin}/en/dashboard`, {
          headers: { authorization: `Bearer ${token}` },
          redirect: 'manual',
        })
      ).status;
    expect([await statusesOf([first(getSession, {}), second(getSession, {})]), await dashboard()]).toEqual([
      [200, 200],
      200,
    ]);
    await first(signOut, {});
    expect([(await failureOf(second(getSession, {}))).status, await dashboard()]).toEqual([401, 302]);
  });

  test('uploads to either API are each imported once, by a worker that has no copy, and mailed about once', async () => {
    const clients = onEach((await signedIn(sandbox.origin, OPERATOR)).token);
    // The first is longer than one stored part.
    const sizes = [5000, 3, 4, 5];
    for (const [n, size] of sizes.entries()) {
      const content = `staf${n}@example.com:sandi\n${lines(size, (line) => `${'u'.repeat(50)}${line}@example.org:${'s'.repeat(120)}${n}${' '.repeat(60)}`)}`;
      await clients[n % 2](
        uploadImport,
        { format: 'combo', source: `Daftar ${n}` },
        { file: new File([content], 'a.txt') },
      );
    }
    const uploadsLeft = async () => (await context.queue.agenda.queryJobs({ name: 'import upload' })).jobs.length;
    await expect.poll(uploadsLeft, PATIENTLY).toBe(0);
    const imported = await datasets(context.corpus).findAll({ order: ['name'] });
    expect(imported.map(({ lastRun: { counts } }) => [counts.added, counts.duplicate])).toEqual(
      sizes.map((size) => [size + 1, 0]),
    );
    expect(await context.db.selectNumber(sql`SELECT COUNT(*) FROM shared_file_parts`)).toBe(0);
    const incoming = nodes.map(({ dataDir }) => path.join(dataDir, 'incoming')).filter(existsSync);
    expect(incoming.flatMap((folder) => readdirSync(folder))).toEqual([]);

    await expect.poll(async () => (await clients[0](listFindings, {})).total, PATIENTLY).toBe(4);
    const mailed = () => smtp.mails.flatMap(({ text }) => text.match(/staf\d(?=@)/g) ?? []).sort();
    await expect.poll(mailed, PATIENTLY).toEqual(['staf0', 'staf1', 'staf2', 'staf3']);
  });

  test('one quota is spent through both, and the same export does not run on two at once', async () => {
    const owner = { name: 'Dua', email: 'owner@dua.test', passwordHash: await hashPassword(PASSWORD), locale: 'en' };
    await createOrganisation(context.db, { name: 'Dua', requests: 5, owner });
    const clients = onEach((await signedIn(sandbox.origin, owner.email)).token);
    const asked = (query) => ({ segment: 'combo-binder', type: 'domain', query, consent: true });
    const statuses = await statusesOf(
      Array.from({ length: 12 }, (_, n) => clients[n % 2](search, asked(`d${n}.example`))),
    );
    expect(statuses.map((status) => status === 200)).toEqual(Array.from({ length: 12 }, (_, n) => n < 5));

    const exporters = onEach((await signedIn(sandbox.origin, OPERATOR)).token);
    let exports;
    // The first export waits on the locked table, so the second can only be refused.
    await context.corpus.withConnection(async (connection) => {
      const execute = (text) => context.corpus.dialect.execute(connection, { text, values: [] });
      await execute('LOCK TABLES credentials WRITE');
      exports = exporters.map((call) => call(exportResults, { ...asked('example.com'), format: 'csv' }));
      expect(await failureOf(Promise.race(exports)).finally(() => execute('UNLOCK TABLES'))).toMatchObject({
        code: 'in_queue',
      });
    });
    expect(await statusesOf(exports)).toEqual([200, 409]);
  });

  test('a bot check is answered once, and a limit is counted once, under no address', async () => {
    const [headers, botCheck] = [await visitorHeaders(sandbox.origin), await solveBotCheck(sandbox.origin)];
    const resets = apis.map(({ origin }) =>
      clientWith(origin, headers)(forgotPassword, { email: 'a@example.net', botCheck }),
    );
    expect(await statusesOf(resets)).toEqual([200, 403]);

    const guess = (n, more) =>
      clientWith(sandbox.origin, { ...headers, 'x-forwarded-for': `192.0.2.${n}` })(signIn, {
        email: `u${n}@example.net`,
        password: 'salah',
        ...more,
      });
    const answers = [];
    for (let n = 0; n < 8; n++) answers.push((await failureOf(guess(n))).code === 'bot_check_required');
    expect(answers).toEqual([false, false, false, false, false, false, true, true]);
    expect(
      apis.map(({ output }) => output.stdout.includes(signIn.path) || output.stderr.includes(signIn.path)),
    ).toEqual([true, true]);
    const names = await context.db.select(sql`SELECT name FROM rate_limits`);
    expect(new Set(names.map(({ name }) => /^[\da-f]{32}$/.test(name)))).toEqual(new Set([true]));
  });

  test('a node without the secret key says so, and makes none', async () => {
    const { code, stderr } = await sandbox.run(['serve', '--only', 'api']);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/there is none here.*RONDA_SECRET_KEY/)]);
    expect(existsSync(path.join(sandbox.env.RONDA_DATA_DIR, 'secret.key'))).toBe(false);
  });

  test('when an API dies its health check fails, and the other answers for it', async () => {
    await context.db.execute(sql`DELETE FROM rate_limits`);
    const call = await signedIn(apis[0].origin, OPERATOR);
    await apis[0].stop('SIGKILL');
    await expect(apis[0].checkHealth()).rejects.toThrow();
    const throughProxy = clientWith(sandbox.origin, { authorization: `Bearer ${call.token}` });
    for (let n = 0; n < 4; n++) await throughProxy(getSession, {});
    const logged = nodes.flatMap(({ output }) => (output.stdout + output.stderr).split('\n'));
    expect(logged.filter((line) => line.includes('"level":"error"') && !line.includes('not_ready'))).toEqual([]);
  });
});
