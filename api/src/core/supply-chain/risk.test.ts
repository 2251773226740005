import { expect, test } from 'vitest';
import { daysAgo } from '#test/fixtures.ts';
import { factorsOf } from './risk.ts';

const leak = (staff, more) => ({ type: 'credentials', staff, onSites: 0, ...more });
const mail = (spf, dmarc) => ({ type: 'mail', domain: 'a.example', spf, dmarc });

test.each([
  [{ type: 'claim', state: 'domain' }, 89, 'claim critical'],
  [{ type: 'claim', state: 'confirmed' }, 91, 'claim high'],
  [{ type: 'claim', state: 'domain' }, 400, 'claim medium'],
  [{ type: 'claim', state: 'name' }, 1, 'to-review medium'],
  [{ type: 'claim', state: 'dismissed' }, 1, ''],
  [{ type: 'breach', state: 'domain' }, 300, 'breach high'],
  [{ type: 'breach', state: 'domain' }, 1200, 'breach low'],
  [leak(99), 1, 'staff-credentials medium'],
  [leak(100), 1, 'staff-credentials high'],
  [leak(1, { isStealerLog: true }), 1, 'infected-staff high'],
  [leak(500), 400, 'old-credentials low'],
  [leak(0, { onSites: 9000, isStealerLog: true }), 1, 'site-credentials low'],
  [{ type: 'phishing-hosted', count: 1 }, 1, 'phishing-hosted high'],
  [{ type: 'phishing-imitated', count: 10 }, 1, 'phishing-imitated medium'],
  [{ type: 'phishing-imitated', count: 10 }, 100, ''],
  [mail('missing', 'none'), 900, 'mail-open medium'],
  [mail('fail', 'none'), 1, 'mail-weak low'],
  [mail('unknown', 'reject'), 1, ''],
])('%j, %i days ago: %s', (entry, days, expected) => {
  const factors = factorsOf([{ ...entry, date: daysAgo(days) }]);
  expect(factors.map(({ code, level }) => `${code} ${level}`).join()).toBe(expected);
});

test('alike entries add up, the worst comes first, and mended mail no longer counts', () => {
  const entries = [
    mail('fail', 'reject'),
    leak(60),
    mail('missing', 'missing'),
    { type: 'claim', state: 'domain' },
    leak(60),
  ];
  expect(factorsOf(entries.map((entry, index) => ({ ...entry, date: daysAgo(index) })))).toMatchObject([
    { code: 'claim', level: 'critical' },
    { code: 'staff-credentials', level: 'high', count: 120 },
  ]);
});
