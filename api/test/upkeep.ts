// For work on a whole installation: opening one again, seeing all that it holds, and killing a process part way.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import { importFiles } from '#core/ingest/import-run.ts';
import { runWatches } from '#core/watches/run-watches.ts';
import { createApp } from '#http/app.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { messageOf } from '#platform/errors.ts';
import { createLogger } from '#platform/log.ts';
import { search } from '#shared/contract/search.ts';
import { sources } from '#sources/registry.ts';
import { mounts, routes } from '../src/features/registry.ts';
import { asVisitor, signedIn } from './client.ts';
import { writeInput } from './fixtures.ts';

/** Serves what is in a sandbox's data folder and database. */
export async function reopen(sandbox, settings = {}) {
  const context = await openContext(readSettings({ ...sandbox.env, ...settings }), createLogger('silent'));
  const server = (await createApp(context, { routes, mounts, site: false })).listen(0, '127.0.0.1');
  server.keepAliveTimeout = 0;
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    context,
    origin,
    visit: (endpoint, input) => asVisitor(origin, endpoint, input),
    async signIn({ email }) {
      const call = await signedIn(origin, email);
      return { call, search: (segment, type, query) => call(search, { segment, type, query, consent: true }) };
    },
    async importAndWatch(format, content, options = {}) {
      const file = { path: writeInput(sandbox, `again-${format}`, content), label: 'again' };
      const { counts } = await importFiles(
        context,
        sources.find(({ id }) => id === format),
        [file],
        options,
      );
      await runWatches(context);
      return counts;
    },
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await context[Symbol.asyncDispose]();
    },
  };
}

const sortedKeys = (_name, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

function comparable(value, type) {
  if (value === null) return null;
  if (value instanceof Uint8Array) return Buffer.from(value).toString('hex');
  if (/DATETIME/.test(type)) return new Date(value).toISOString();
  return value;
}

/** Asking takes longer than reading the rows. */
const columnsOf = new Map();

/** Every row as a line of text, by table and alike on both engines, read without any of the backup's code. */
export async function everyRow({ db, corpus }) {
  const tables = {};
  for (const database of [db, corpus]) {
    const queries = database.sequelize.getQueryInterface();
    for (const table of await queries.showAllTables()) {
      // A text index is compared by what it finds.
      if (table in tables || /_text($|_)/.test(table)) continue;
      const known = `${database.sequelize.getDialect()} ${table}`;
      if (!columnsOf.has(known)) columnsOf.set(known, Object.entries(await queries.describeTable(table)).sort());
      const columns = columnsOf.get(known);
      const list = columns.map(([name, { type }]) =>
        type === 'JSON' ? `CAST(\`${name}\` AS CHAR) AS \`${name}\`` : `\`${name}\``,
      );
      const rows = await database.select({ text: `SELECT ${list} FROM ${table}`, values: [] });
      const cellsOf = (row) =>
        columns.map(([name, { type }]) => (type === 'JSON' ? JSON.parse(row[name]) : comparable(row[name], type)));
      tables[table] = rows.map((row) => JSON.stringify(cellsOf(row), sortedKeys)).sort();
    }
  }
  return tables;
}

/** MySQL frees a dead process's locks a moment after its death, and until then the refusal is another. */
export async function expectRefused(settings, cause) {
  const refusal = () => openContext(settings).then((context) => context[Symbol.asyncDispose](), messageOf);
  await expect.poll(refusal, { timeout: 60_000 }).toContain(cause);
}

/** Runs a module's source with `settings` and `die` in scope, and says how the process ended. */
export function runToDeath({ env }, source) {
  const opening = `
    const settings = (await import('#platform/config/settings.ts')).readSettings();
    const die = () => process.kill(process.pid, 'SIGKILL');`;
  const { signal, stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', opening + source], { env });
  return signal ?? String(stderr);
}
