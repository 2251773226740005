import { once } from 'node:events';
import { issueKey } from '#core/access/api-keys.ts';
import { addDomains } from '#core/access/claims.ts';
import { createOrganisation } from '#core/access/organisations.ts';
import { createUser } from '#core/access/users.ts';
import { sendPending } from '#core/delivery/send.ts';
import { importFiles } from '#core/ingest/import-run.ts';
import { runWatches } from '#core/watches/run-watches.ts';
import { createApp } from '#http/app.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { hashPassword } from '#platform/crypto/passwords.ts';
import { createLogger } from '#platform/log.ts';
import { mails } from '#platform/mail/outbox.ts';
import { keyScopes } from '#shared/catalog/api-keys.ts';
import { search } from '#shared/contract/search.ts';
import { sources } from '#sources/registry.ts';
import { mounts, routes } from '../src/features/registry.ts';
import { asVisitor, clientWith, signedIn } from './client.ts';
import { writeInput } from './fixtures.ts';
import { borrowDatabase } from './mysql-databases.ts';
import { createSandbox, PASSWORD } from './sandbox.ts';

const passwordHash = await hashPassword(PASSWORD);

/** Each table whose rows belong to organisations, with the column that says whose. */
async function findOwnerColumns(db) {
  const queries = db.sequelize.getQueryInterface();
  const found = [];
  for (const table of await queries.showAllTables()) {
    const column = table === 'organisations' ? 'id' : 'organisation_id';
    if (column in (await queries.describeTable(table))) found.push([table, column]);
  }
  return found;
}

/** A sandbox with the API served from this process, so that a test can also reach the database and run jobs by hand. */
export async function startInstallation(settings = {}) {
  const mysqlUrl = process.env.RONDA_TEST_MYSQL_URL;
  const database = mysqlUrl ? await borrowDatabase(mysqlUrl) : undefined;
  const sandbox = await createSandbox({ DATABASE_URL: database?.url, ...settings });
  const logLines = [];
  const context = await openContext(
    readSettings(sandbox.env),
    createLogger('debug', { write: (line) => logLines.push(line) }),
  );
  const server = (await createApp(context, { routes, mounts, site: false })).listen(
    Number(sandbox.env.PORT),
    '127.0.0.1',
  );
  // A test that holds the thread would let an idle connection expire just as its next request is sent.
  server.keepAliveTimeout = 0;
  await once(server, 'listening');
  let fileCount = 0;
  let ownerColumns;

  const outbox = async () =>
    (await mails(context.db).findAll({ order: ['id'] })).map((mail) => ({
      recipient: mail.recipient,
      ...context.outbox.render(mail),
    }));

  async function connect(user) {
    const call = await signedIn(sandbox.origin, user.email);
    const searchFor = (segment, type, query, cursor) => call(search, { segment, type, query, cursor, consent: true });
    return { user, organisationId: user.organisationId, call, search: searchFor };
  }

  return {
    ...sandbox,
    context,
    logLines,

    /** Returns its owner, signed in. */
    async addOrganisation(
      name,
      { domains = [], brands = [], requests = undefined, isOperator = false, locale = 'en' } = {},
    ) {
      const email = `owner@${name.toLowerCase().replace(/\W/g, '')}.test`;
      const { owner } = await createOrganisation(context.db, {
        name,
        brands,
        requests,
        owner: { name: 'Owner', email, passwordHash, locale, isOperator },
      });
      await addDomains(context.db, { organisationId: owner.organisationId }, domains, 'operator');
      return connect(owner);
    },

    async addMember({ organisationId }, role, locale = 'en') {
      const email = `${role}@organisation${organisationId}.test`;
      return connect(await createUser(context.db, { organisationId, role, email, name: role, passwordHash, locale }));
    },

    /** An API key of a member, with every scope unless told otherwise, and a client that sends it. */
    async addKey({ organisationId, user }, fields = {}) {
      const defaults = { name: 'SIEM', scopes: keyScopes, requestsPerMinute: 6000, expiresAt: null };
      const { key, secret } = await issueKey(context.db, { organisationId, userId: user.id, ...defaults, ...fields });
      return { key, secret, call: clientWith(sandbox.origin, { authorization: `Bearer ${secret}` }) };
    },

    /** `content` is whatever `writeInput` takes. */
    import(format, content, { label = `file-${++fileCount}`, ...options } = {}) {
      const path = writeInput(sandbox, label, content);
      return importFiles(
        context,
        sources.find(({ id }) => id === format),
        [{ path, label }],
        options,
      );
    },

    outbox,
    visit: (endpoint, input) => asVisitor(sandbox.origin, endpoint, input),
    tokenMailedTo: async (email) =>
      /#\w+=(\S+)/.exec((await outbox()).findLast(({ recipient }) => recipient === email).text)[1],

    /** An organisation's rows, by table, from every table that has any. */
    async rowsOf(organisationId) {
      ownerColumns ??= await findOwnerColumns(context.db);
      const rows = {};
      for (const [table, column] of ownerColumns) {
        const found = await context.db.select({
          text: `SELECT * FROM ${table} WHERE ${column} = ? ORDER BY id`,
          values: [organisationId],
        });
        if (found.length > 0) rows[table] = found;
      }
      return rows;
    },

    async patrol() {
      await runWatches(context);
      await sendPending(context);
    },

    runJob: (job, data = undefined) => job.run(context, { data, signal: new AbortController().signal }),

    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await context[Symbol.asyncDispose]();
      await sandbox[Symbol.asyncDispose]();
      database?.giveBack();
    },
  };
}
