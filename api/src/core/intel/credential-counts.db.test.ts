import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { credentialLayout } from '#platform/db/migrations/corpus/006-credential-layout.ts';
import { Schema } from '#platform/db/schema.ts';
import { sql } from '#platform/db/sql.ts';
import { lines } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { countByDataset } from './credential-counts.ts';
import { loadCredentials } from './credential-reader.ts';
import { expire } from './expire.ts';
import { contains, domainRange } from './host-keys.ts';

const HOSTS = ['example.com', 'mail.example.com', 'example.org', 'toko.example.org', 'example.net'];

let ronda;
beforeAll(async () => {
  ronda = await startInstallation();
  const pairs = lines(72, (n) => {
    const [email, site] = [HOSTS[n % 6], HOSTS[Math.floor(n / 6) % 6]];
    return `${site ? `https://${site}/masuk:` : ''}u${n}${email ? `@${email}` : ''}:sandi`;
  });
  // More pairs of hosts than are looked up one by one.
  const many = lines(120, (n) => `https://s${n}.example.org/:u@e${n}.example.com:sandi`);
  await ronda.import('combo', pairs);
  await ronda.import('combo', `${pairs.split('\n').slice(20, 50).join('\n')}\n${many}`, { name: 'Lain' });
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function expectTrueCounts(numRuns) {
  const { corpus } = ronda.context;
  const ids = (await corpus.select(sql`SELECT id FROM credentials`)).map(({ id }) => id);
  const rows = await loadCredentials(corpus, ids);
  const matches = ({ emails, sites }, row) =>
    emails.some((range) => contains(range, row.emailKey)) || sites.some((range) => contains(range, row.siteKey));
  const ranges = fc.subarray([...HOSTS, 'com', 'org'].map(domainRange));
  const filter = fc.record({ emails: ranges, sites: ranges });
  await fc.assert(
    fc.asyncProperty(filter, filter, async (hosts, scope) => {
      const found = Map.groupBy(rows.filter((row) => matches(hosts, row)).reverse(), (row) => row.datasetId);
      expect(await countByDataset(corpus, hosts, scope)).toEqual(
        [...found].map(([datasetId, own]) => ({
          datasetId,
          total: own.length,
          inScope: own.filter((row) => matches(scope, row)).length,
        })),
      );
    }),
    { numRuns },
  );
  return rows.length;
}

test('the running totals agree with counting the rows, for any hosts and any scope', async () => {
  expect(await expectTrueCounts(60)).toBe(222);
});

test('a search by domain lists as many as it counts, of a domain with few hosts or with many', async () => {
  const { search } = await ronda.addOrganisation('Satu', { domains: ['example.com', 'example.net'] });
  for (const [domain, expected] of [
    ['example.net', 32],
    ['example.com', 178],
  ]) {
    const pages = [await search('combo-binder', 'domain', domain)];
    while (pages.at(-1).nextCursor) pages.push(await search('combo-binder', 'domain', domain, pages.at(-1).nextCursor));
    expect([pages[0].total, pages.flatMap(({ items }) => items).length]).toEqual([expected, expected]);
  }
});

test('the totals hold for credentials that were stored before hosts had totals of their own', async () => {
  const { corpus } = ronda.context;
  await corpus.execute(sql`DELETE FROM host_counts`);
  await credentialLayout.up(new Schema(corpus));
  expect(await expectTrueCounts(10)).toBe(222);
});

test('the totals hold after old credentials have expired', async () => {
  await ronda.context.corpus.execute(sql`UPDATE credentials SET arrived_at = 1 WHERE id <= 40`);
  await expire(ronda.context, 'credential', new Date(5000), new AbortController().signal);
  expect(await expectTrueCounts(10)).toBe(182);
});
