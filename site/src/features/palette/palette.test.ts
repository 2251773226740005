import { expect, test } from 'vitest';
import { matchPlaces } from './match-places.ts';
import { searchesFor } from './searches.ts';

test.each([
  ['cve 2021 44228', '/dashboard/cve?query=CVE-2021-44228', false],
  ['staf+1@example.com', '/dashboard/dark-web?module=global&query=staf%2B1%40example.com', true],
  ['example[.]com', '/dashboard/dark-web?module=global&query=example%5B.%5Dcom', true],
  ['192.0.2.7', '/dashboard/osint?query=192.0.2.7', false],
  ['2001:db8::7', '/dashboard/osint?query=2001%3Adb8%3A%3A7', false],
  ['0f'.repeat(32), `/dashboard/threat-feeds?query=${'0f'.repeat(32)}`, false],
  ['https://example.net/masuk', '/dashboard/phishing-feed?query=https%3A%2F%2Fexample.net%2Fmasuk', false],
  ['bank & rekan', '/dashboard/dark-web?module=global&query=bank+%26+rekan', true],
])('%s is first searched for at %s', (text, path, isPaid) => {
  expect(searchesFor(text)[0]).toMatchObject({ path, isPaid });
});

test.each(['Kopi-Susu#77', 'staf@example.com:Kopi-Susu#77'])('%s is put in no link', (text) => {
  expect(searchesFor(text)).toEqual([]);
});

test('a page is found by the beginnings of its words, its own title first', () => {
  const places = [
    { title: 'Target emails', within: 'Breach alert', words: '' },
    { title: 'Incidents', words: 'Insiden breach' },
    { title: 'Global Breach', words: '' },
    { title: 'Breach alert', words: 'Peringatan kebocoran' },
  ];
  const found = (query) => matchPlaces(places, query).map(({ title }) => title);
  expect(found('BREA')).toEqual(['Breach alert', 'Global Breach', 'Incidents', 'Target emails']);
  expect(found('keboc pering')).toEqual(['Breach alert']);
  expect([...found('each'), ...found('(')]).toEqual([]);
});
