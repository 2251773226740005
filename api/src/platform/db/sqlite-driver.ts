import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { MINUTE } from '../time.ts';

const SQLITE_BUSY = 5;
const SQLITE_CONSTRAINT = 19;
const BUSY_PATIENCE = 2 * MINUTE;
const CACHED_STATEMENTS = 200;

function resultCodeOf(error: unknown): number | undefined {
  return error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : undefined;
}

/** SQLite's own busy timeout would block the thread, and with it every other request. */
async function whenUnlocked<Result>(attempt: () => Result): Promise<Result> {
  const deadline = Date.now() + BUSY_PATIENCE;
  for (let tries = 1; ; tries++) {
    try {
      return attempt();
    } catch (error) {
      if (resultCodeOf(error) !== SQLITE_BUSY || Date.now() > deadline) throw error;
      await sleep(Math.min(tries, 10));
    }
  }
}

export interface SqliteSizes {
  cacheMegabytes: number;
  /** Of a new file. One that exists keeps its own. */
  pageKilobytes: number;
}

/** One connection to a database file. */
export class SqliteHandle {
  readonly #database: DatabaseSync;
  readonly #statements = new LRUCache<string, StatementSync>({ max: CACHED_STATEMENTS });

  private constructor(file: string) {
    this.#database = new DatabaseSync(file, { enableForeignKeyConstraints: true });
  }

  static async open(file: string, { cacheMegabytes, pageKilobytes }: SqliteSizes): Promise<SqliteHandle> {
    const handle = new SqliteHandle(file);
    await whenUnlocked(() =>
      handle.#database.exec(`
        PRAGMA page_size = ${pageKilobytes * 1024};
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        PRAGMA secure_delete = ON;
        PRAGMA journal_size_limit = 67108864;
        PRAGMA cache_size = -${cacheMegabytes * 1024}`),
    );
    return handle;
  }

  use<Result>(text: string, action: (statement: StatementSync) => Result): Promise<Result> {
    return whenUnlocked(() => action(this.#prepare(text)));
  }

  reset(): void {
    if (this.#database.isTransaction) this.#database.exec('ROLLBACK');
  }

  close(): void {
    if (this.#database.isOpen) this.#database.close();
  }

  #prepare(text: string): StatementSync {
    const cached = this.#statements.get(text);
    if (cached) return cached;
    // A cached statement can keep the columns of a table that has since been altered.
    const changesSchema = /^(CREATE|ALTER|DROP) /.test(text);
    if (changesSchema) this.#statements.clear();
    const statement = this.#database.prepare(text);
    if (!changesSchema) this.#statements.set(text, statement);
    return statement;
  }
}

type Bindings = Record<string, SQLInputValue | boolean | undefined> | [];
type Callback = (this: object, error: unknown, rows?: unknown[]) => void;

function toNamedValues(bindings: Bindings): Record<string, SQLInputValue> {
  return Object.fromEntries(
    Object.entries(bindings).map(([name, value]) => [name, typeof value === 'boolean' ? +value : (value ?? null)]),
  );
}

/** Sequelize reads inserted ids only from a result whose class has this name. */
class Statement {
  lastID = 0;
  changes = 0;
}

export interface SqliteConnection {
  handle: Promise<SqliteHandle>;
}

/**
 * The part of the `sqlite3` package's interface that Sequelize uses, over `node:sqlite`.
 * Sequelize opens a connection for each transaction; here they are reused, with their page cache.
 */
export function createSqliteModule(sizes: SqliteSizes): { module: object; closeAll(): void } {
  const opened: SqliteHandle[] = [];
  const idle: SqliteHandle[] = [];

  async function acquire(file: string): Promise<SqliteHandle> {
    const reused = idle.pop();
    if (reused) return reused;
    const handle = await SqliteHandle.open(file, sizes);
    opened.push(handle);
    return handle;
  }

  class Database implements SqliteConnection {
    readonly handle: Promise<SqliteHandle>;
    #acquired: SqliteHandle | undefined;

    constructor(file: string, _mode: number, done: (error?: unknown) => void) {
      this.handle = acquire(file);
      this.handle.then((handle) => {
        this.#acquired = handle;
        done();
      }, done);
    }

    serialize(work: () => void): void {
      work();
    }

    all(text: string, bindings: Bindings | Callback, callback?: Callback): void {
      const [values, done] = typeof bindings === 'function' ? [{}, bindings] : [toNamedValues(bindings), callback];
      this.#perform(text, done, (statement) => statement.all(values).map((row) => ({ ...row })));
    }

    run(text: string, bindings: Bindings = [], callback?: Callback): void {
      this.#perform(text, callback, (statement, result) => {
        const { changes, lastInsertRowid } = statement.run(toNamedValues(bindings));
        Object.assign(result, { changes: Number(changes), lastID: Number(lastInsertRowid) });
        return [];
      });
    }

    close(done?: () => void): void {
      if (this.#acquired) {
        this.#acquired.reset();
        idle.push(this.#acquired);
        this.#acquired = undefined;
      }
      done?.();
    }

    #perform(
      text: string,
      callback: Callback | undefined,
      action: (statement: StatementSync, result: Statement) => unknown[],
    ): void {
      const result = new Statement();
      this.handle
        .then((handle) => handle.use(text, (statement) => action(statement, result)))
        .then(
          (rows) => callback?.call(result, null, rows),
          (error: Error) => {
            if (resultCodeOf(error) === SQLITE_CONSTRAINT && /UNIQUE|FOREIGN KEY/.test(error.message)) {
              Object.assign(error, { code: 'SQLITE_CONSTRAINT' });
            }
            callback?.call(result, error);
          },
        );
    }
  }

  return {
    module: { Database, OPEN_READWRITE: 2, OPEN_CREATE: 4 },
    closeAll: () => {
      for (const handle of opened) handle.close();
    },
  };
}
