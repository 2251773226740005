import { expect, test } from 'vitest';
import { runWatches } from '#core/watches/run-watches.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { listOutbox, readMail } from '#shared/contract/outbox.ts';
import { failureOf } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { startSmtp } from '#test/servers.ts';

async function withWaitingMail(ronda) {
  const [operator, owner] = [
    await ronda.addOrganisation('Pusat', { isOperator: true }),
    await ronda.addOrganisation('Satu', { domains: ['example.com'] }),
  ];
  await ronda.import('combo', 'a@example.com:x');
  await runWatches(ronda.context);
  const list = await operator.call(listOutbox, {});
  expect(JSON.stringify(list)).not.toContain('example.com');
  return { operator, owner, id: list.items[0].id };
}

test('with no mail server the operator can read what waits, and its organisation sees that', async () => {
  await using ronda = await startInstallation();
  const { operator, owner, id } = await withWaitingMail(ronda);
  expect((await operator.call(readMail, { id })).text).toContain('a@example.com');
  expect((await owner.call(listActivity, {})).items[0]).toMatchObject({
    action: 'mailRead',
    actor: 'owner@pusat.test',
  });
});

test('with a mail server, mail is not shown', async () => {
  using smtp = await startSmtp();
  await using ronda = await startInstallation({ SMTP_URL: smtp.url });
  const { operator, id } = await withWaitingMail(ronda);
  expect(await failureOf(operator.call(readMail, { id }))).toMatchObject({ status: 403, code: 'mail_is_private' });
});
