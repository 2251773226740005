import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { codeOf, messageOf } from './errors.ts';

export type { Logger };

const SECRET_FIELDS = ['password', 'token', 'key', 'secret', 'authorization', 'cookie', 'query'];
const MAX_PATH_LENGTH = 300;

function withoutUrlSecrets(text: string): string {
  return text.replace(/(\w:\/\/)[^\s/]*@/g, '$1[redacted]@').replace(/(\w:\/\/[^\s?]*)\?\S*/g, '$1?[redacted]');
}

/** A mail server's refusal repeats the recipient, who may be a visitor of the public checker. */
function withoutMailboxes(text: string): string {
  return text.replace(/[^\s<>/@[\]]{1,200}(@|%(25)?40)/g, '[redacted]@');
}

/** An unsubscribe link has its token in the path, an HIBP route its account, and a visitor can type anything there. */
function describePath(path: unknown): string {
  return withoutMailboxes(String(path).slice(0, MAX_PATH_LENGTH)).replace(
    /(\/one-click\/|\/(?:breachedaccount|pasteaccount|stealerlogsbyemail)\/).*/i,
    '$1[redacted]',
  );
}

/** Database and HTTP errors carry their statement, parameters and headers, so only these fields are kept. */
function describeError(error: unknown): object {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  return {
    type: error instanceof Error ? error.name : typeof error,
    code: codeOf(error),
    message: withoutMailboxes(withoutUrlSecrets(messageOf(error))),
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
      serializers: { error: describeError, err: describeError, path: describePath },
      redact: { paths: SECRET_FIELDS.flatMap((field) => [field, `*.${field}`]), censor: '[redacted]' },
    },
    output,
  );
}
