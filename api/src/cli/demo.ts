import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ANALYST } from '#core/samples.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { hashPassword } from '#platform/crypto/passwords.ts';
import { randomToken } from '#platform/crypto/tokens.ts';
import { createDemoOrganisation, DEMO_OWNER, DEMO_VIEWER } from './demo-organisation.ts';
import { serve } from './serve.ts';
import { stopSignal } from './terminal.ts';

export async function demoCommand(): Promise<void> {
  const signal = stopSignal();
  await using folder = await mkdtempDisposable(path.join(tmpdir(), 'ronda-demo-'));
  // Never the installation's own database or mail server.
  await using context = await openContext({
    ...readSettings(),
    dataDir: folder.path,
    databaseUrl: undefined,
    smtpUrl: undefined,
  });

  const password = randomToken(12);
  await createDemoOrganisation(context, await hashPassword(password));
  const greeting = [
    `Sign in as ${DEMO_OWNER} with the password ${password}`,
    `It also opens ${ANALYST.email}, an editor, and ${DEMO_VIEWER}, a viewer`,
  ];
  await serve(context, signal, undefined, `${greeting.join('\n')}\n`);
}
