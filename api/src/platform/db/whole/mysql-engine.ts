import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import mysql2, { type Connection } from 'mysql2';
import { digest } from '../../crypto/tokens.ts';
import { ExplainedError } from '../../errors.ts';
import type { Database } from '../database.ts';
import type { Databases } from '../open.ts';
import { sql } from '../sql.ts';
import {
  CLOSED_FOR_UPKEEP,
  type Engine,
  kindOfType,
  type Loader,
  type Select,
  type Snapshot,
  type TableShape,
} from './engine.ts';

/** MySQL has no shared named lock, so each connection holds one of this many, and whoever needs them all looks. */
const SEATS = 2048;
/** A sealed attachment, written in hexadecimal. */
const LARGEST_STATEMENT = 34 * 2 ** 20;

const namesOf = ({ columns }: TableShape): string[] => columns.map(({ name }) => name);
const lockName = ({ sequelize }: Database, what: string | number): string =>
  `ronda:${digest(sequelize.config.database)}:${what}`;

/** A connection outside the pool, whose session can be set up freely. */
class Session implements AsyncDisposable {
  readonly connection: Connection;

  private constructor({ dialect }: Database) {
    const { host, port, username: user, password, database, dialectOptions } = dialect.sequelizeOptions;
    const options = { host, port, user, password, database, ...dialectOptions, dateStrings: true, jsonStrings: true };
    // A lost connection fails the next statement.
    this.connection = mysql2.createConnection(options).on('error', () => {});
  }

  static async open(database: Database, ...opening: string[]): Promise<Session> {
    const session = new Session(database);
    for (const statement of opening) await session.query(statement);
    return session;
  }

  async query<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.connection.promise().query(text, values))[0] as Row[];
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.connection.destroy();
  }
}

async function describe(db: Database): Promise<TableShape[]> {
  const columns = await db.select<{ owner: string; name: string; type: string }>(sql`
    SELECT table_name AS owner, column_name AS name, data_type AS type FROM information_schema.columns
    WHERE table_schema = DATABASE() AND COALESCE(generation_expression, '') = '' AND table_name IN (
      SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE')
    ORDER BY table_name, ordinal_position`);
  const keys = await db.select<{ owner: string; name: string }>(sql`
    SELECT table_name AS owner, column_name AS name FROM information_schema.key_column_usage
    WHERE table_schema = DATABASE() AND constraint_name = 'PRIMARY' ORDER BY ordinal_position`);
  return [...Map.groupBy(columns, ({ owner }) => owner)].map(([name, own]) => ({
    name,
    columns: own.map((column) => ({ name: column.name, kind: kindOfType(column.type) })),
    key: keys.filter(({ owner }) => owner === name).map((column) => column.name),
  }));
}

async function snapshot(db: Database): Promise<Snapshot> {
  const tables = await describe(db);
  const session = await Session.open(
    db,
    // The server gives up on a reader that keeps it waiting, as a slow disk does.
    'SET SESSION net_write_timeout = 3600',
    'SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ',
    'START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY',
  );
  return {
    tables,
    async lastIdOf(table) {
      // The figure in information_schema can be a day old.
      const [shown] = await session.query<Record<string, string>>('SHOW CREATE TABLE ??', table);
      return Number(/^\).* AUTO_INCREMENT=(\d+)/m.exec(shown?.['Create Table'] ?? '')?.[1] ?? 1) - 1;
    },
    async *rowsOf(table) {
      const { connection } = session;
      const rows = connection
        .query({ sql: 'SELECT ?? FROM ??', values: [namesOf(table), table.name], rowsAsArray: true })
        .stream({ highWaterMark: 8 });
      // The driver tells the connection of its loss, and would leave the stream waiting.
      const fail = (error: Error): void => void rows.destroy(error);
      connection.on('error', fail);
      try {
        yield* rows;
      } finally {
        connection.off('error', fail);
      }
    },
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}

async function loader(db: Database): Promise<Loader> {
  // Strict, so that a value which does not fit is an error and is never cut short.
  const session = await Session.open(
    db,
    "SET SESSION foreign_key_checks = 0, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'",
  );
  return {
    drop: async (table) => void (await session.query('DROP TABLE ??', table)),
    clear: async ({ name }) => void (await session.query('DELETE FROM ??', name)),
    insert: async (table, rows) =>
      void (await session.query('INSERT INTO ?? (??) VALUES ?', table.name, namesOf(table), rows)),
    setLastId: async (table, id) => void (await session.query('ALTER TABLE ?? AUTO_INCREMENT = ?', table, id + 1)),
    [Symbol.asyncDispose]: () => session[Symbol.asyncDispose](),
  };
}

/** The seat first, and then the look at the door; `standAlone` does the reverse, so one of the two sees the other. */
async function takeSeat(database: Database, select: Select): Promise<void> {
  for (let tries = 0; ; tries++) {
    if (tries === SEATS) throw new ExplainedError(`Ronda has over ${SEATS} connections to the database`);
    const seat = lockName(database, randomInt(SEATS));
    if ((await select<{ taken: number }>(sql`SELECT GET_LOCK(${seat}, 0) AS taken`))[0]?.taken) break;
  }
  const [door] = await select<{ isOpen: number }>(sql`SELECT IS_FREE_LOCK(${lockName(database, 'door')}) AS isOpen`);
  if (!door?.isOpen) throw new ExplainedError(CLOSED_FOR_UPKEEP);
}

/** A lock ends with its connection, so every new connection takes its own before it is used. */
function seatEachConnection(database: Database, recheck: (select: Select) => Promise<void>): void {
  const { sequelize, dialect } = database;
  const seated = new WeakSet<object>();
  sequelize.addHook('afterPoolAcquire' as 'afterConnect', async (acquired) => {
    const connection = acquired as object;
    if (seated.has(connection)) return;
    const select: Select = (statement) => dialect.select(connection, statement);
    try {
      await takeSeat(database, select);
      await recheck(select);
    } catch (error) {
      await sequelize.connectionManager.destroyConnection(connection);
      throw error;
    }
    seated.add(connection);
  });
}

async function standAlone(db: Database): Promise<AsyncDisposable | undefined> {
  await using held = new AsyncDisposableStack();
  const session = held.use(await Session.open(db, 'SET SESSION wait_timeout = 31536000'));
  const seats = Array.from({ length: SEATS }, (_, seat) => lockName(db, seat));
  const isEmpty = async (): Promise<boolean> => {
    const anyone = `SELECT COALESCE(${seats.map(() => 'IS_USED_LOCK(?)')}) AS user`;
    return (await session.query<{ user: number | null }>(anyone, ...seats))[0]?.user === null;
  };
  // Looking before the door is shut spares a running server a refused connection. One that has just stopped may
  // still have its seat for a moment.
  for (let looks = 1; !(await isEmpty()); looks++) {
    if (looks === 6) return undefined;
    await sleep(200);
  }
  const door = lockName(db, 'door');
  const [shut] = await session.query<{ taken: number }>('SELECT GET_LOCK(?, 1) AS taken', door);
  if (!shut?.taken) return undefined;
  // At once, and not when the server notices that the connection has gone.
  held.defer(async () => void (await session.query('DO RELEASE_LOCK(?)', door).catch(() => {})));
  return (await isEmpty()) ? held.move() : undefined;
}

async function faults(db: Database): Promise<string[]> {
  const [server] = await db.select<{ isReadOnly: number; packet: number }>(
    sql`SELECT @@read_only AS isReadOnly, @@max_allowed_packet AS packet`,
  );
  return [
    ...(Number(server?.isReadOnly) ? ['the server is read-only'] : []),
    ...(Number(server?.packet) < LARGEST_STATEMENT
      ? ['max_allowed_packet is too small for an attachment; set 64M']
      : []),
  ];
}

export function mysqlEngine({ db, corpus }: Databases): Engine {
  return {
    name: 'MySQL',
    describe: () => describe(db),
    snapshot: () => snapshot(db),
    loader: () => loader(db),
    async join(recheck) {
      for (const database of [db, corpus]) seatEachConnection(database, recheck);
      // Closing the pools gives up the seats.
      return { [Symbol.dispose]() {} };
    },
    standAlone: () => standAlone(db),
    faults: () => faults(db),
    purgeLogs: async () => true,
  };
}
