import { expect, test } from 'vitest';
import { checkImportSettings, importOptionsOf } from '#core/ingest/import-options.ts';
import { zipOf } from '#test/fixtures.ts';
import { createSandbox } from '#test/sandbox.ts';

const offering = (...settings) => ({ settings });
const BREACH = { source: 'Toko', breachDate: '2025-01-02' };

test('settings become options, whether they came as flags or as the text of a form', () => {
  const given = { ...BREACH, columns: ' Email = B ,password=kata sandi,', isPublic: 'true', isUnderground: 'false' };
  expect(importOptionsOf(checkImportSettings(offering('breach', 'columns'), given).data)).toEqual({
    name: 'Toko',
    facts: { breachDate: new Date('2025-01-02'), isPublic: true },
    reading: { columns: { email: 'B', password: 'kata sandi' } },
  });
});

test.each([
  [{ ...BREACH, breachDate: '2025-02-30' }, 'breachDate', 'date'],
  [{ ...BREACH, breachDate: '' }, 'breachDate', 'date'],
  [{ details: 'x' }, 'details', 'needsBreachDate'],
  [{ allowsOriginals: true }, 'allowsOriginals', 'notOffered'],
  ...['B', 'email=', 'nik=C', 'email=A,email=B'].map((columns) => [{ columns }, 'columns', 'columns']),
])('%j is refused', (given, field, problem) => {
  expect(checkImportSettings(offering('breach', 'columns'), given).problems).toEqual({
    [field]: [{ key: `sources.problems.${problem}` }],
  });
});

test('the command names a flag that the format lacks, and a dry run honours one that it has', async () => {
  await using sandbox = await createSandbox();
  const file = sandbox.write('halaman.jsonl', JSON.stringify({ url: 'https://example.com/', text: 'Halo' }));
  const dryRun = (format) => sandbox.run(['import', format, file, '--dry-run', '--underground']);
  expect(await dryRun('combo')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--underground: This source'),
  });
  expect(JSON.parse((await dryRun('documents')).stdout)).toMatchObject({ isUnderground: true });
});

test("an archive's progress ends at 100%", async () => {
  await using sandbox = await createSandbox();
  const archive = sandbox.write('daftar.zip', zipOf({ 'daftar.txt': 'budi@example.com:kopi-77\n' }));
  const { stderr } = await sandbox.run(['import', 'combo', archive]);
  expect(stderr.match(/\d+%/g).at(-1)).toBe('100%');
});
