import { expect, test } from 'vitest';
import { startInstallation } from '#test/installation.ts';
import { freePort, startSmtp } from '#test/servers.ts';
import { mails } from './outbox.ts';

const content = {
  locale: 'id',
  subject: 'Uji',
  sections: [{ text: 'Isi' }],
  action: { label: 'Buka', path: '/dashboard' },
  footer: 'Kaki',
};
const queue = ({ outbox }, recipient, changes = {}) =>
  outbox.queue({ organisationId: null, kind: 'findings', recipient }, { ...content, ...changes });

test('outside text stays text in the headers and the page, and links come from PUBLIC_URL', async () => {
  using smtp = await startSmtp({
    authOptional: false,
    onAuth: ({ username, password }, _session, done) => done(null, { user: password === 'p@ss' && username }),
  });
  await using ronda = await startInstallation({
    SMTP_URL: smtp.url.replace('//', '//ronda:p%40ss@'),
    PUBLIC_URL: 'https://ronda.example',
  });
  await queue(ronda.context, 'a@example.com', {
    subject: 'Uji\r\nBcc: lain@example.org',
    sections: [{ items: ['<img src=x>'] }],
  });
  await ronda.context.outbox.flush();
  expect(smtp.mails).toMatchObject([{ recipients: ['a@example.com'], subject: 'Uji Bcc: lain@example.org' }]);
  expect(smtp.mails[0].html).not.toContain('<img');
  expect(smtp.mails[0].text).toBe('- <img src=x>\n\nBuka: https://ronda.example/dashboard\n\nKaki');
});

test('mail waits while the server is down, and then goes out once, however many senders there are', async () => {
  const port = await freePort();
  await using ronda = await startInstallation({ SMTP_URL: `smtp://127.0.0.1:${port}` });
  const { outbox } = ronda.context;
  for (const name of ['a', 'b', 'c']) await queue(ronda.context, `${name}@example.com`);
  expect(await outbox.flush()).toEqual({ sent: 0, failed: 3 });

  using smtp = await startSmtp({ port });
  expect(await outbox.flush()).toEqual({ sent: 0, failed: 0 });
  await Promise.all([1, 2, 3].map(() => outbox.flush({ evenIfPostponed: true })));
  expect(smtp.mails.flatMap((mail) => mail.recipients).sort()).toEqual([
    'a@example.com',
    'b@example.com',
    'c@example.com',
  ]);
});

test('a recipient that the server refuses for good is marked, and holds up no other', async () => {
  const onRcptTo = ({ address }, _session, done) =>
    done(address.startsWith('tiada') ? Object.assign(new Error('no such user'), { responseCode: 550 }) : null);
  using smtp = await startSmtp({ onRcptTo });
  await using ronda = await startInstallation({ SMTP_URL: smtp.url });
  for (const name of ['tiada', 'ada']) await queue(ronda.context, `${name}@example.com`);
  await ronda.context.outbox.flush();
  expect(await mails(ronda.context.db).findAll({ order: ['id'] })).toMatchObject([
    { status: 'refused', lastError: expect.stringContaining('no such user') },
    { status: 'sent' },
  ]);
});
