import type { Settings } from '../config/settings.ts';
import type { Vault } from '../crypto/vault.ts';
import type { Database } from '../db/database.ts';
import { readInstallationValue, writeInstallationValue } from '../db/installation.ts';

const STORED_AS = 'mail server';

export interface MailServer {
  url: string | null;
  from: string;
}

interface Parts {
  db: Database;
  vault: Vault;
  settings: Pick<Settings, 'smtpUrl' | 'mailFrom'>;
}

/** SMTP_URL wins over what the operator saved in the console. */
export async function loadMailServer({ db, vault, settings }: Parts): Promise<MailServer> {
  const sealed = settings.smtpUrl ? undefined : await readInstallationValue(db, STORED_AS);
  const saved: Partial<MailServer> = sealed ? JSON.parse(vault.open(Buffer.from(sealed, 'base64'))) : {};
  return { url: settings.smtpUrl ?? saved.url ?? null, from: saved.from || settings.mailFrom };
}

export function saveMailServer({ db, vault }: Parts, server: MailServer): Promise<void> {
  return writeInstallationValue(db, STORED_AS, vault.seal(JSON.stringify(server)).toString('base64'));
}
