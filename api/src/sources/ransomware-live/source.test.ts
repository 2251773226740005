import { expect, test } from 'vitest';
import { parseFile, post } from '#test/fixtures.ts';
import { source as ransomlook } from '../ransomlook/source.ts';
import { source } from './source.ts';

const row = { victim: 'PT Contoh', group: 'geng uji', discovered: '2026-01-05 10:00:00.123456' };
const CLAIM = 'http://contoh.onion/post?id=1';

test('version 2 and PRO give the same claim, known as it is from the other trackers', async () => {
  const facts = { ...row, attackdate: '2026-01-02 00:00:00', country: 'id', activity: 'Energy' };
  const v2 = await parseFile(source, [{ ...facts, domain: 'example.com', claim_url: CLAIM }]);
  const pro = { count: 1, victims: [{ ...facts, website: 'www.example.com', post_url: CLAIM }] };
  expect(await parseFile(source, `\uFEFF \r\n${JSON.stringify(pro)}`)).toEqual(v2);
  const posts = await parseFile(ransomlook, [post('PT Contoh', { link: CLAIM }), post('Lain', { link: '/blog/1' })]);
  expect(posts.items.map(({ data }) => data.claimUrl)).toEqual([CLAIM, undefined]);
  expect(v2.items).toMatchObject([
    {
      identity: posts.items[0].identity,
      happenedAt: new Date('2026-01-02T00:00:00Z'),
      data: { domains: ['example.com'], country: 'ID', sector: 'Energy', claimUrl: CLAIM },
    },
  ]);
});

test('placeholders are left out, and an error body is not an empty list', async () => {
  const odd = { ...row, country: '', activity: 'Not Found', description: 'N/A', claim_url: 'javascript:alert(1)' };
  expect((await parseFile(source, [odd])).items[0].data).toEqual({
    victim: 'PT Contoh',
    group: 'geng uji',
    isMasked: false,
  });
  expect((await parseFile(source, { error: 'later' })).failure).toContain('"victims" list');
});
