import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PASSWORD_MASK } from '../catalog/credentials.ts';
import { safeFeedUrl } from './feed-url.ts';

test.each([
  ['/a?email=budi@example.com&x=1', '/a?email=*&x=1'],
  ['/a#budi%40example.com', '/a#*'],
  ['/budi@example.co.id/masuk', '/*/masuk'],
  [`/a?e=${btoa('budi.s@example.com')}`, '/a?e=*'],
  [`/a#${btoa('budi@example.com')}`, '/a#*=='],
  ['/a?user=x&amp;Password=Rahasia/77&passive=true', '/a?user=x&Password=*&passive=true'],
  ['/a?access_token=abc&authuser=0', '/a?access_token=*&authuser=0'],
  ['/bot123456789:AAbbCC-dd_ee/sendMessage', '/bot123456789:*/sendMessage'],
  ['/api/webhooks/123456789012/abcDEF', '/api/webhooks/123456789012/*'],
  ['/a?t=eyJhbGci.eyJzdWIi.c2ln', '/a?t=*'],
  ['/a?kartu=4111111111111111', '/a?kartu=*'],
  ['/r?q=https%3A%2F%2Fb.example%2F%3Fe%3Dbudi%2540example.com', '/r?q=https%3A%2F%2Fb.example%2F%3Fe%3D*'],
  ['/@kanal/logo@2x.png?id=7', '/@kanal/logo@2x.png?id=7'],
  ['/378282246310005', '/378282246310005'],
])('%s is kept as %s', (rest, expected) => {
  const safe = safeFeedUrl(`HTTPS://Palsu.Example:443${rest}`);
  expect(safe).toBe(`https://palsu.example${expected.replaceAll('*', PASSWORD_MASK)}`);
  expect(safeFeedUrl(safe)).toBe(safe);
});

test('a login is masked, and what is no address is refused', () => {
  expect(safeFeedUrl('ftp://budi:Rahasia@192.0.2.1/a')).toBe(`ftp://${PASSWORD_MASK}@192.0.2.1/a`);
  expect(safeFeedUrl('http://www.192.0.2.1/a')).toBe('http://192.0.2.1/a');
  const refused = ['javascript:alert(1)', 'http://', 'http://error', `http://a.example/${'x'.repeat(5000)}`];
  expect(refused.map(safeFeedUrl)).toEqual(refused.map(() => undefined));
});

test('whatever follows the host, the host stays and an address after it goes', () => {
  fc.assert(
    fc.property(fc.string(), (text) => {
      const safe = safeFeedUrl(`https://a.example/${text}&to=korban@example.com`);
      expect([new URL(safe).host, safe.includes('korban')]).toEqual(['a.example', false]);
    }),
  );
});
