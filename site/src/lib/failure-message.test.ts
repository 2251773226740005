import { expect, test } from 'vitest';
import { CallError } from '#shared/client/client.ts';
import { failureMessage } from './failure-message.ts';
import { translator } from './i18n.ts';

const english = (error) => failureMessage(error, translator('en'));

test.each([
  [400, 'There was a problem with your request.'],
  [401, 'User access is expired, please login again.'],
  [403, 'You do not have permission to perform this action.'],
  [404, "We couldn't find what you were looking for."],
  [422, 'Some information you provided is invalid. Please check and try again.'],
  [429, 'You are making requests too quickly. Please wait and try again.'],
  [500, 'Something went wrong on our end. Please try again later.'],
  [502, 'The server is temporarily unavailable. Please try again in a few moments.'],
  [418, 'Something wrong, please try again later.'],
])('status %i with no body reads %j', (status, message) => {
  expect(english(new CallError(status, undefined))).toBe(message);
});

test("a disabled account comes first, then the first field's message, then the message with its module's title", () => {
  const data = { code: 0, errors: { a: ['first', 'second'], b: ['third'] }, message: 'compromised-data-set is busy' };
  expect(failureMessage(new CallError(400, data), translator('id'))).toBe('Akun Anda dinonaktifkan sementara.');
  expect(english(new CallError(422, data))).toBe('first');
  expect(english(new CallError(422, { ...data, errors: {} }))).toBe('Stealer Logs is busy');
  expect(english(new CallError(422, { message: 'telegrams and combo-binder' }))).toBe('telegrams and combo-binder');
});

test('anything else shows its status message, its message, itself, or its status', () => {
  expect([{ statusMessage: 'a', message: 'b' }, new Error('b'), 'c', { status: 503 }].map(english)).toEqual([
    'a',
    'b',
    'c',
    'Something wrong - 503',
  ]);
});
