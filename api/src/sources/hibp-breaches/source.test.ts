import { expect, test } from 'vitest';
import { breach, parseFile } from '#test/fixtures.ts';
import { source } from './source.ts';

test('a breach is keyed by its name, dated by its publication, and described in plain text', async () => {
  const Description = 'Toko <a href="https://example.org">bocor</a> &amp; dijual<script>alert(1)</script>';
  const { items } = await parseFile(source, [
    breach('TokoContoh', { Domain: 'Example.com', Description, PwnCount: 12 }),
    breach('Palsu', { IsFabricated: true }),
  ]);
  expect(items).toMatchObject([
    {
      identity: 'TokoContoh',
      happenedAt: new Date('2024-05-06T07:08:09Z'),
      data: {
        domains: ['example.com'],
        breachDate: '2024-02-01',
        description: 'Toko bocor & dijual',
        accounts: 12,
        isVerified: true,
      },
    },
    { identity: 'Palsu', data: { domains: [], isVerified: false } },
  ]);
});
