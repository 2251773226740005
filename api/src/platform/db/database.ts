import { AsyncLocalStorage } from 'node:async_hooks';
import { type QueryOptions, Sequelize, type Transaction, type WhereOptions } from 'sequelize';
import type { Dialect, Sql, SqlValue } from './dialect.ts';
import { chunksOf, containing } from './sql.ts';

const ROWS_PER_STATEMENT = 250;

type Query = (statement: string | { query: string }, options?: QueryOptions) => Promise<unknown>;

/**
 * One database, with models through Sequelize and raw statements for bulk data.
 * Whatever runs inside `transaction` joins it, so no function has to pass a transaction along.
 */
export class Database {
  readonly dialect: Dialect;
  readonly sequelize: Sequelize;
  readonly #currentTransaction = new AsyncLocalStorage<Transaction>();
  #lastWrite: Promise<unknown> = Promise.resolve();

  constructor(dialect: Dialect) {
    this.dialect = dialect;
    this.sequelize = new Sequelize({
      ...dialect.sequelizeOptions,
      logging: false,
      define: { underscored: true, timestamps: false, freezeTableName: true },
    });
    const query = this.sequelize.query.bind(this.sequelize) as Query;
    const queryInTurn: Query = (statement, options = {}) => {
      const transaction = options.transaction ?? this.#currentTransaction.getStore();
      if (transaction) return query(statement, { ...options, transaction });
      const isRead = typeof statement === 'string' && statement.startsWith('SELECT');
      return isRead ? query(statement, options) : this.#inWriteTurn(() => query(statement, options));
    };
    Object.assign(this.sequelize, { query: queryInTurn });
  }

  get isInTransaction(): boolean {
    return this.#currentTransaction.getStore() !== undefined;
  }

  transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.isInTransaction) return work();
    return this.#inWriteTurn(() =>
      this.sequelize.transaction((transaction) => this.#currentTransaction.run(transaction, work)),
    );
  }

  /** For a model's `where`: one of these columns contains the text, in any case. */
  anyContains(columns: string[], text: string): WhereOptions {
    const pattern = this.sequelize.escape(containing(text));
    return Sequelize.literal(
      `(${columns.map((column) => `LOWER(${column}) LIKE ${pattern} ESCAPE '!'`).join(' OR ')})`,
    );
  }

  select<Row>(statement: Sql): Promise<Row[]> {
    return this.withConnection((connection) => this.dialect.select<Row>(connection, statement));
  }

  /** The number in the first column of the first row, or 0 when there is none. */
  async selectNumber(statement: Sql): Promise<number> {
    const [row] = await this.select<object>(statement);
    return Number(Object.values(row ?? {})[0] ?? 0);
  }

  /** Resolves to the number of rows affected. */
  execute(statement: Sql): Promise<number> {
    return this.transaction(() => this.withConnection((connection) => this.dialect.execute(connection, statement)));
  }

  async insert(table: string, columns: string[], rows: Iterable<SqlValue[]>): Promise<void> {
    await this.#insert(`INSERT INTO ${table}`, columns, rows, '');
  }

  /** Passes over rows that would break a unique index, and resolves to the number added. */
  insertNew(table: string, columns: string[], rows: Iterable<SqlValue[]>): Promise<number> {
    return this.#insert(`${this.dialect.insertOrIgnore} INTO ${table}`, columns, rows, '');
  }

  /** Each row is its keys, then an amount to add to `column`. */
  async addToCounters(table: string, keyColumns: string[], column: string, rows: SqlValue[][]): Promise<void> {
    const ending = this.dialect.addOnConflict(keyColumns, column);
    await this.#insert(`INSERT INTO ${table}`, [...keyColumns, column], rows, ending);
  }

  /** After a large removal, so that it is gone from the disk and not only from the tables. */
  async purge(textIndex: string): Promise<void> {
    for (const text of this.dialect.purge(textIndex))
      await this.#inWriteTurn(() =>
        this.withConnection((connection) => this.dialect.execute(connection, { text, values: [] })),
      );
  }

  async withConnection<Result>(work: (connection: object) => Promise<Result>): Promise<Result> {
    const transaction = this.#currentTransaction.getStore();
    if (transaction) return work((transaction as Transaction & { connection: object }).connection);
    const connection = await this.sequelize.connectionManager.getConnection({ type: 'read' });
    try {
      return await work(connection);
    } finally {
      this.sequelize.connectionManager.releaseConnection(connection);
    }
  }

  async close(): Promise<void> {
    await this.#lastWrite;
    await this.sequelize.close();
    this.dialect.close();
  }

  async #insert(opening: string, columns: string[], rows: Iterable<SqlValue[]>, ending: string): Promise<number> {
    const { dialect } = this;
    const placeholders = `(${columns.map(() => '?').join(',')})`;
    const chunks = chunksOf(rows, ROWS_PER_STATEMENT);
    const first = chunks.next().value;
    if (!first) return 0;

    const sendAll = async (connection: object): Promise<number> => {
      const statementOf = async (chunk: SqlValue[][] | undefined): Promise<Sql | undefined> =>
        chunk &&
        dialect.readyToSend(connection, {
          text: `${opening} (${columns.join(',')}) VALUES ${chunk.map(() => placeholders).join(',')} ${ending}`,
          values: ([] as SqlValue[]).concat(...chunk),
        });
      let affected = 0;
      for (let statement = await statementOf(first); statement; ) {
        // The next is put together while a server works on this one, and is sent only if this one succeeds.
        const [added, next] = await Promise.all([
          dialect.execute(connection, statement),
          statementOf(chunks.next().value),
        ]);
        affected += added;
        statement = next;
      }
      return affected;
    };
    return this.transaction(() => this.withConnection(sendAll));
  }

  #inWriteTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    if (!this.dialect.hasOneWriter) return write();
    const result = this.#lastWrite.then(write);
    this.#lastWrite = result.catch(() => {});
    return result;
  }
}
