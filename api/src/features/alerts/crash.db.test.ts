import { expect, test, vi } from 'vitest';
import { sendPending } from '#core/delivery/send.ts';
import { runWatches } from '#core/watches/run-watches.ts';
import { addChannel } from '#shared/contract/alerts.ts';
import { addDetection, addTarget } from '#shared/contract/patrol-rules.ts';
import { addPatrol } from '#shared/contract/patrols.ts';
import { documents, LOOPBACK, startReceiver, switchOn } from '#test/alerts.ts';
import { startInstallation } from '#test/installation.ts';
import { startSmtp } from '#test/servers.ts';

async function startWatching(receiver, settings = {}) {
  const ronda = await startInstallation({ ...LOOPBACK, ...settings });
  await switchOn(ronda, 'webhooks');
  const { call } = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  await call(addChannel, { type: 'webhook', name: 'SIEM', address: receiver.url });
  const target = await call(addTarget, { name: 'Contoh', category: 'Uji', type: 'brand', keywords: ['Bank Contoh'] });
  const detection = await call(addDetection, {
    name: 'Bocor',
    category: 'Uji',
    type: 'intelligence',
    options: ['keyword'],
    keywords: ['bocor'],
  });
  await call(addPatrol, {
    scheduler: 'monitor',
    name: 'Uji',
    targetIds: [target.id],
    detectionId: detection.id,
    schedule: { every: 'continuous' },
    consent: true,
  });
  await ronda.patrol();
  return ronda;
}

/** From its nth write on, no statement of the worker's reaches the database, and its open transaction is rolled back. */
function dieAtWrite({ sequelize, dialect }, nth) {
  const life = { writes: 0, isDead: () => life.writes >= nth };
  const [query, execute] = [sequelize.query, dialect.execute.bind(dialect)];
  const unlessDead = (text, run) => {
    if (/^\s*(INSERT|UPDATE|DELETE)/.test(text)) life.writes++;
    return life.isDead() && !/^(ROLLBACK|BEGIN|START|SET|PRAGMA|COMMIT)/.test(text)
      ? Promise.reject(new Error('killed'))
      : run();
  };
  const spies = [
    vi
      .spyOn(sequelize, 'query')
      .mockImplementation((sql, options) => unlessDead(sql.query ?? sql, () => query(sql, options))),
    vi
      .spyOn(dialect, 'execute')
      .mockImplementation((connection, sql) => unlessDead(sql.text, () => execute(connection, sql))),
  ];
  return { ...life, restart: () => spies.map((spy) => spy.mockRestore()) };
}

test('dying at any write between a match and its delivery loses no alert, and repeats one only under its own id', async () => {
  using receiver = await startReceiver();
  using smtp = await startSmtp();
  await using ronda = await startWatching(receiver, { SMTP_URL: smtp.url });
  const { context } = ronda;
  const names = [];
  for (let nth = 1, died = true; died; nth++) {
    names.push(`staf${nth}@example.com`, `Utas ${nth}.`);
    await ronda.import(
      'documents',
      documents({ title: `Utas ${nth}.`, text: `Data Bank Contoh bocor\nstaf${nth}@example.com:Rahasia#7731x` }),
    );
    const worker = dieAtWrite(context.db, nth);
    await runWatches(context).catch(() => {});
    await context.outbox.flush().catch(() => {});
    await sendPending(context).catch(() => {});
    died = worker.isDead();
    worker.restart();
    // The next worker comes after the dead one's lease has run out.
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 20_000, shouldAdvanceTime: true });
    await ronda.patrol();
  }
  vi.useRealTimers();

  const channels = [
    receiver.posts.map(({ headers, raw }) => [headers['webhook-id'], raw]),
    smtp.mails.map(({ messageId, text }) => [messageId, text]),
  ];
  expect(names.length).toBeGreaterThan(40);
  for (const messages of channels) {
    const idsTelling = (name) => new Set(messages.filter(([, text]) => text.includes(name)).map(([id]) => id)).size;
    expect(names.filter((name) => idsTelling(name) !== 1)).toEqual([]);
    expect(messages.length - new Map(messages).size, 'the one in flight is repeated').toBe(1);
  }
});

test('a worker that is killed while a receiver holds its message is followed by one that sends it again', async () => {
  using receiver = await startReceiver();
  await using ronda = await startWatching(receiver);
  receiver.answer = () => new Promise(() => {});
  const worker = await ronda.serve(['--only', 'worker']);
  await ronda.import('combo', 'a@example.com:x');
  await expect.poll(() => receiver.posts.length, { timeout: 150_000 }).toBe(1);
  await worker.stop('SIGKILL');

  receiver.answer = () => 200;
  expect((await ronda.run(['patrol'])).stdout).toContain('1 message(s) sent');
  const [first, second, ...others] = receiver.posts.map(({ headers, raw }) => [headers['webhook-id'], raw]);
  expect([second, others]).toEqual([first, []]);
});
