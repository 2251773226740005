import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { codeOf, messageOf } from './errors.ts';

export type { Logger };

const SECRET_FIELDS = ['password', 'token', 'key', 'secret', 'authorization', 'cookie', 'query'];

function withoutUrlSecrets(text: string): string {
  return text.replace(/(\w:\/\/)[^\s/]*@/g, '$1[redacted]@').replace(/(\w:\/\/[^\s?]*)\?\S*/g, '$1?[redacted]');
}

/** Database and HTTP errors carry their statement, parameters and headers, so only these fields are kept. */
function describeError(error: unknown): object {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  return {
    type: error instanceof Error ? error.name : typeof error,
    code: codeOf(error),
    message: withoutUrlSecrets(messageOf(error)),
    stack: stack.split('\n').filter((line) => line.startsWith('    at ')),
  };
}

/** JSON lines on standard error. Pass a failure as `error`. */
export function createLogger(level: string, output: DestinationStream = destination({ fd: 2, sync: true })): Logger {
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: describeError, err: describeError },
      redact: { paths: SECRET_FIELDS.flatMap((field) => [field, `*.${field}`]), censor: '[redacted]' },
    },
    output,
  );
}
