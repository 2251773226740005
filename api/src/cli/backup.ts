import { writeBackup } from '#platform/backup/backup.ts';
import type { Totals } from '#platform/backup/contents.ts';
import { restoreBackup } from '#platform/backup/restore.ts';
import { verifyBackup } from '#platform/backup/verify.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { notice, print, stopSignal } from './terminal.ts';

const describe = ({ rows, uploads }: Totals): string =>
  `${rows.toLocaleString('en')} rows and ${uploads} waiting upload(s)`;

export async function backupCommand(file: string, { key }: { key: boolean }): Promise<void> {
  const signal = stopSignal();
  await using context = await openContext(readSettings(), undefined, { mayUpgrade: false });
  const totals = await writeBackup(context, file, { withKey: key, signal });
  await print(`Wrote ${describe(totals)} to ${file}\n`);
  notice(
    key
      ? 'It holds the secret key, so whoever has it can read every stored password'
      : 'It holds no secret key, and cannot be restored without the present one',
  );
}

export async function restoreCommand(file: string, { check }: { check?: boolean }): Promise<void> {
  const settings = readSettings();
  if (check) return print(`The backup of ${(await verifyBackup(settings, file)).manifest.createdAt} is sound\n`);
  const restored = await restoreBackup(settings, file, (table) => notice(`Restoring ${table}`));
  await print(`Restored ${describe(restored)} from the backup of ${restored.createdAt}\n`);
  if (restored.foreignTables.length > 0)
    notice(`Left out, because they are not Ronda's tables: ${restored.foreignTables.join(', ')}`);
}
