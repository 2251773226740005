// Exports in the forms of several versions of Telegram Desktop. RONDA_SAMPLES_DIR names their folder.
import path from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox } from '../sandbox.ts';

// The other entries are service entries with no words.
test.each([
  { name: 'account-2023-01', entries: 6, added: 2 },
  { name: 'account-2024-05', entries: 3, added: 2 },
  { name: 'account-2025-12', entries: 6, added: 4 },
  { name: 'single-chat', entries: 8, added: 6 },
])('$name stores $added of its $entries entries', async ({ name, added }) => {
  await using sandbox = await createSandbox();
  const folder = path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', 'telegram/export', name);
  const { code, stdout, stderr } = await sandbox.run(['import', 'telegram', folder, '--json']);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ read: added, added, rejected: 0 });
});
