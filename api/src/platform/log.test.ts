import { expect, test } from 'vitest';
import { createLogger } from './log.ts';

test('a log line is JSON, without secret fields, statements or the secret parts of URLs', () => {
  const written = [];
  const error = Object.assign(
    new Error('cannot reach mysql://ronda:rahasia1@db/x or https://example.com/feed?key=rahasia2'),
    {
      sql: "INSERT 'rahasia3'",
      parameters: ['rahasia4'],
    },
  );
  createLogger('info', { write: (line) => written.push(line) }).error(
    { error, password: 'rahasia5', input: { token: 'rahasia6' }, mailId: 7 },
    'failed',
  );
  expect(written.join()).not.toContain('rahasia');
  expect(JSON.parse(written[0])).toMatchObject({
    level: 'error',
    msg: 'failed',
    mailId: 7,
    error: { message: expect.stringContaining('example.com/feed') },
  });
});
