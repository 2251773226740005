import { expect, test } from 'vitest';
import { sendPending } from '#core/delivery/send.ts';
import { mails } from '#platform/mail/outbox.ts';
import { findingsOf } from '#test/alerts.ts';
import { startInstallation } from '#test/installation.ts';
import { freePort, startSmtp } from '#test/servers.ts';

test('alerts wait while the mail server is down or turns them away, and then arrive once', async () => {
  const port = await freePort();
  await using ronda = await startInstallation({ SMTP_URL: `smtp://127.0.0.1:${port}` });
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  await ronda.patrol();
  const lastError = async () => (await mails(ronda.context.db).findOne({ order: [['id', 'DESC']] })).lastError;
  const retry = () => sendPending(ronda.context, { evenIfPostponed: true });

  const imported = await ronda.run(['import', 'combo', ronda.write('a.txt', 'budi@example.com:sandi-1')]);
  expect(imported).toMatchObject({ code: 0, stderr: expect.stringContaining('will be tried again') });
  expect([(await findingsOf(owner)).length, await lastError()]).toEqual([1, expect.stringContaining('ECONNREFUSED')]);

  let isBusy = true;
  const busy = Object.assign(new Error('Try again later'), { responseCode: 451 });
  using smtp = await startSmtp({ port, onRcptTo: (_address, _session, done) => done(isBusy ? busy : undefined) });
  expect([(await retry()).sent, await lastError()]).toEqual([0, expect.stringContaining('451 Try again later')]);

  isBusy = false;
  await retry();
  await retry();
  expect(smtp.mails.filter(({ text }) => text.includes('budi@example.com'))).toHaveLength(1);
});
