import { expect, test } from 'vitest';
import { dueByRule } from './due.ts';

const calendar = { periods: {}, workingDays: [1, 2, 3, 4, 5], holidays: [], timeZone: 'Asia/Jakarta' };
const off = (...days) => ({ holidays: days.map((day) => ({ day, name: '' })) });

// 6 March 2026 is a Friday.
test.each([
  ['hours run through a weekend', 'pdp-people', '2026-03-06T16:30+07:00', off('2026-03-09'), '2026-03-09T16:30+07:00'],
  ['a day is 24 hours', 'bssn', '2026-03-07T23:00+07:00', {}, '2026-03-08T23:00+07:00'],
  ['own hours', 'ojk-initial', '2026-03-06T10:00+07:00', { periods: { 'ojk-initial': 1 } }, '2026-03-06T11:00+07:00'],
  ['from a Friday', 'ojk-report', '2026-03-06T23:59+07:00', {}, '2026-03-13T23:59:59.999+07:00'],
  ['from a Sunday', 'ojk-report', '2026-03-08T09:00+07:00', {}, '2026-03-13T23:59:59.999+07:00'],
  ['Monday in Jakarta, Sunday in UTC', 'ojk-report', '2026-03-08T17:00Z', {}, '2026-03-16T23:59:59.999+07:00'],
  [
    'Monday in Jayapura, Sunday in Jakarta',
    'ojk-report',
    '2026-03-08T15:00Z',
    { timeZone: 'Asia/Jayapura' },
    '2026-03-16T23:59:59.999+09:00',
  ],
  [
    'holidays, one of them on a weekend',
    'ojk-report',
    '2026-03-06T10:00+07:00',
    off('2026-03-07', '2026-03-12', '2026-03-13'),
    '2026-03-17T23:59:59.999+07:00',
  ],
  [
    'a six-day week',
    'ojk-report',
    '2026-03-06T10:00+07:00',
    { workingDays: [1, 2, 3, 4, 5, 6] },
    '2026-03-12T23:59:59.999+07:00',
  ],
  [
    'a week from Sunday',
    'ojk-report',
    '2026-03-06T10:00+07:00',
    { workingDays: [7, 1, 2, 3, 4] },
    '2026-03-12T23:59:59.999+07:00',
  ],
  ['into a new year', 'ojk-report', '2026-12-30T10:00+07:00', off('2027-01-01'), '2027-01-07T23:59:59.999+07:00'],
  [
    'over a change of clocks',
    'ojk-report',
    '2026-03-27T10:00Z',
    { timeZone: 'Europe/London' },
    '2026-04-03T23:59:59.999+01:00',
  ],
])('%s', (_, duty, knownAt, own, dueAt) => {
  expect(dueByRule(duty, new Date(knownAt), { ...calendar, ...own })).toEqual(new Date(dueAt));
});
