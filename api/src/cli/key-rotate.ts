import { text } from 'node:stream/consumers';
import { rotateKey } from '#core/rotation/rotate.ts';
import { readSettings } from '#platform/config/settings.ts';
import { keyFileIn } from '#platform/crypto/secret-key.ts';
import { notice, print } from './terminal.ts';

export async function rotateKeyCommand({ keyStdin }: { keyStdin?: boolean }): Promise<void> {
  const settings = readSettings();
  const newKey = keyStdin ? (await text(process.stdin)).trim() : undefined;
  const unreadable = await rotateKey(settings, { newKey, onProgress: (step) => notice(`Under the new key: ${step}`) });
  for (const [place, count] of Object.entries(unreadable))
    notice(`${count} value(s) in ${place} could not be opened with either key, and were left as they are`);
  await print(
    settings.secretKey
      ? 'The key has been rotated. Set RONDA_SECRET_KEY to the new one on every node before you start Ronda\n'
      : `The key has been rotated. The new one is in ${keyFileIn(settings.dataDir)}\n`,
  );
  notice('Make a new backup: the earlier ones still open with the old key');
}
