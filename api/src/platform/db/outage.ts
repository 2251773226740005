import { messageOf } from '../errors.ts';

/** A failure of the machine that passes, after which the same work can succeed. */
export type Outage = 'database' | 'disk';

const ADVICE: Record<Outage, string> = {
  database: 'the database cannot be reached',
  disk: 'the disk is full or cannot be written to',
};
const NO_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG', 'ER_DISK_FULL', 'ER_RECORD_FILE_FULL'];
const SERVER_LEAVING = ['ER_SERVER_SHUTDOWN', 'PROTOCOL_CONNECTION_LOST'];
/** By name, so that a command which opens no database need not load Sequelize. */
const NO_CONNECTION = /^Sequelize(Connection|Host)/;
const [SQLITE_IOERR, SQLITE_FULL] = [10, 13];

interface Failure {
  code?: string;
  errcode?: number;
  /** Set by mysql2 when its connection is of no more use. */
  fatal?: boolean;
  parent?: unknown;
  cause?: unknown;
  /** What went wrong first, when cleaning up after it failed too. */
  suppressed?: unknown;
}

export function outageOf(error: unknown): Outage | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error instanceof AggregateError) return error.errors.map(outageOf).find(Boolean);
  const { code = '', errcode = 0, fatal, parent, cause, suppressed } = error as Failure;
  if (NO_ROOM.includes(code) || [SQLITE_IOERR, SQLITE_FULL].includes(errcode & 0xff)) return 'disk';
  const isCutOff = NO_CONNECTION.test(error.name) || fatal === true || SERVER_LEAVING.includes(code);
  return outageOf(parent ?? cause ?? suppressed) ?? (isCutOff ? 'database' : undefined);
}

/** The error's message, after the outage behind it if there is one. */
export function describeFailure(error: unknown): string {
  const outage = outageOf(error);
  return outage ? `${ADVICE[outage]} (${messageOf(error)})` : messageOf(error);
}
