// The publishers' real files, which are not in the repository. RONDA_SAMPLES_DIR names their folder.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sources } from '#sources/registry.ts';
import { parseFile } from '../fixtures.ts';
import { createSandbox } from '../sandbox.ts';

const sample = (name) => path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', name);

test.each([
  ['ransomware-live', 'ransomware/ransomware-live/v2-recentvictims.json', 100],
  ['ransomware-live', 'ransomware/ransomware-live/pro-victims-recent.json', 91],
  ['telegram-channels', 'telegram/preview/channel-page.html', 12],
  ['telegram-channels', 'telegram/preview/message_poll.html', 1],
  ['telegram-channels', 'telegram/preview/message_link_preview.html', 1],
])('%s imports %s, and a second import adds nothing', async (format, name, read) => {
  const { items } = await parseFile(
    sources.find(({ id }) => id === format),
    readFileSync(sample(name)),
  );
  expect(items.filter(({ data }) => data.victim || data.text)).toHaveLength(read);
  await using sandbox = await createSandbox();
  const imported = async () => JSON.parse((await sandbox.run(['import', format, sample(name), '--json'])).stdout);
  expect(await imported()).toMatchObject({ read, added: read, rejected: 0 });
  expect(await imported()).toMatchObject({ read, added: 0, updated: 0 });
});
