import { Webhook } from 'standardwebhooks';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { claims } from '#core/access/claims.ts';
import { queueDueDigests } from '#core/delivery/announce.ts';
import { sendPending } from '#core/delivery/send.ts';
import { saveFeed } from '#core/ingest/feeds.ts';
import { datasets } from '#core/intel/datasets.ts';
import { arrivalsJob } from '#core/watches/run-watches.ts';
import {
  addChannel,
  listChannels,
  listDeliveries,
  removeChannel,
  retryDelivery,
  testChannel,
  updateChannel,
} from '#shared/contract/alerts.ts';
import { exportFindings } from '#shared/contract/findings.ts';
import { updateOrganisation } from '#shared/contract/organisation.ts';
import { findingsOf, LOOPBACK, mailsTo, setExpired, startReceiver, switchOn } from '#test/alerts.ts';
import { failureOf } from '#test/client.ts';
import { daysAgo, lines, post } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';

const BOT_TOKEN = `123456:${'a'.repeat(30)}`;
let ronda;
let receiver;
beforeAll(async () => {
  receiver = await startReceiver();
  ronda = await startInstallation({ ...LOOPBACK, RONDA_SOURCE_TELEGRAM_BOT_URL: receiver.url });
  await switchOn(ronda, 'webhooks', 'telegram-bot');
});
afterEach(() => {
  vi.useRealTimers();
  receiver.answer = () => 200;
});
afterAll(async () => {
  await ronda[Symbol.asyncDispose]();
  receiver[Symbol.dispose]();
});

async function watching(name, brands = []) {
  const owner = await ronda.addOrganisation(name, { domains: [`${name}.example`], brands });
  await ronda.patrol();
  return {
    ...owner,
    channel: (type, more = {}) =>
      owner.call(addChannel, { type, name: type, address: `${receiver.url}/${name}/${type}`, locale: 'en', ...more }),
    async leak(...logins) {
      await ronda.import('combo', logins.map((login) => `${login}@${name}.example:sandi-rahasia`).join('\n'));
      await ronda.patrol();
    },
  };
}

test('thousands of matches are one signed webhook and one mail, with no password, and a replay sends nothing', async () => {
  const owner = await watching('satu');
  const { secret } = await owner.channel('webhook');
  const logins = lines(2100, (n) => `staf${n}`).split('\n');
  await owner.leak(...logins);
  await owner.leak(...logins);
  const [{ raw, headers }, ...others] = receiver.at('/satu/');
  expect(others).toEqual([]);
  expect(new Webhook(secret).verify(raw, headers)).toMatchObject({
    type: 'findings.alert',
    data: { newCount: 2100, findings: { length: 100 } },
  });
  expect(() => new Webhook(secret).verify(raw.replace('2100', '2'), headers)).toThrow();
  expect(raw).not.toContain('sandi-rahasia');
  expect(await mailsTo(ronda, owner.user.email)).toHaveLength(1);
  expect(
    JSON.stringify([
      await owner.call(listChannels, {}),
      await ronda.rowsOf(owner.organisationId).then(({ activity }) => activity),
    ]),
  ).not.toMatch(/whsec_|\/satu\//);
});

test('an import that is still running gives findings at once, and its one message when it ends', async () => {
  const owner = await watching('dua');
  const setStatus = (status) => datasets(ronda.context.corpus).update({ status }, { where: { name: 'Panjang' } });
  for (const login of ['ani', 'budi']) {
    await ronda.import('combo', `${login}@dua.example:x`, { name: 'Panjang' });
    await setStatus('running');
    await ronda.runJob(arrivalsJob);
  }
  expect([(await findingsOf(owner)).length, await mailsTo(ronda, owner.user.email)]).toEqual([2, []]);
  await setStatus('ok');
  await ronda.runJob(arrivalsJob);
  expect((await mailsTo(ronda, owner.user.email)).map(({ subject }) => subject)).toEqual([
    '[Ronda] 2 new findings for dua',
  ]);
});

test("a criminal's text is inert in Telegram, Slack and Teams", async () => {
  const owner = await watching('tiga', ['Merek Tiga']);
  await owner.channel('telegram', { address: '-1001', token: BOT_TOKEN, locale: 'id' });
  await owner.channel('slack');
  await owner.channel('teams');
  const bait = 'Merek Tiga <!channel> @semua /start [klik](https://umpan.example/x) _miring_';
  await ronda.import('ransomwatch', [post(bait)]);
  await ronda.patrol();
  const shown = bait.replace('https://umpan.example', 'hxxps://umpan[.]example');

  const [{ body: telegram }] = receiver.at(`/bot${BOT_TOKEN}/sendMessage`);
  expect(telegram).toMatchObject({ chat_id: '-1001', entities: [{ type: 'pre', offset: 0 }] });
  expect(telegram.parse_mode).toBeUndefined();
  expect(telegram.text.slice(0, telegram.entities[0].length)).toContain(`mengklaim serangan terhadap ${shown}`);

  const [{ body: slack }] = receiver.at('/tiga/slack');
  const escaped = shown.replace('<!channel>', '&lt;!channel&gt;');
  expect(slack.blocks.filter(({ text }) => text.text.includes(escaped)).map(({ text }) => text.type)).toEqual([
    'plain_text',
  ]);
  expect(slack.text).not.toContain('channel');

  const card = receiver.at('/tiga/teams')[0].body.attachments[0].content;
  expect(new Set(card.body.flatMap(({ inlines }) => inlines.map(({ type }) => type)))).toEqual(new Set(['TextRun']));
  expect(JSON.stringify(card)).toContain(shown);
});

test('what a source forbids passing on is in no webhook and no export, until another source has it', async () => {
  const owner = await watching('terbatas', ['Merek Terbatas']);
  await owner.channel('webhook');
  const exported = async () => Buffer.from((await owner.call(exportFindings, { format: 'csv' })).content).toString();
  await ronda.import('ransomware-live', [
    { victim: 'Merek Terbatas', group: 'geng uji', discovered: daysAgo(1).toISOString() },
  ]);
  await ronda.patrol();
  const [{ raw, body }] = receiver.at('/terbatas/');
  expect(body.data.findings).toMatchObject([{ kind: 'ransomware-claim', isRestricted: true }]);
  expect(raw + (await exported())).not.toContain('Merek Terbatas');
  await ronda.import('ransomwatch', [post('Merek Terbatas')]);
  await ronda.patrol();
  expect(await exported()).toContain('Merek Terbatas');
});

test('a webhook tells a finding that a restricted source also knows as its other sources tell it', async () => {
  const owner = await watching('campuran', ['Merek Campuran']);
  await owner.channel('webhook');
  await ronda.import('ransomware-live', [
    { victim: 'PT Merek Campuran Tbk', group: 'geng uji', discovered: daysAgo(1).toISOString() },
  ]);
  await ronda.import('ransomwatch', [post('Merek Campuran')]);
  await ronda.patrol();
  const [{ raw, body }] = receiver.at('/campuran/');
  expect(body.data.findings).toMatchObject([{ subject: 'Merek Campuran', sources: [{}] }]);
  expect(raw).not.toMatch(/Tbk|ransomware\.live/i);
});

test('each recipient gets only its severities, and one that is off gets nothing, then or later', async () => {
  const owner = await watching('empat');
  const admin = await ronda.addMember(owner, 'admin');
  const [ownersMail, adminsMail] = (await admin.call(listChannels, {})).items;
  expect((await failureOf(admin.call(updateChannel, { id: ownersMail.id, isEnabled: false }))).status).toBe(403);
  expect((await failureOf(owner.channel('mail', { address: 'orang@example.org' }))).errors.address).toHaveLength(1);
  await owner.channel('mail', { address: 'SOC@empat.example', minSeverity: 'critical' });
  await owner.call(updateChannel, { id: adminsMail.id, isEnabled: false });
  await owner.leak('ani');
  await owner.call(updateChannel, { id: adminsMail.id, isEnabled: true });
  await ronda.import('combo', 'https://vpn.empat.example:budi@empat.example:x\ncici@empat.example:x');
  await ronda.patrol();
  const told = async (address) =>
    (await mailsTo(ronda, address)).map(({ text }) => text.match(/\w+(?=@empat\.example)/g).join());
  expect(await told(owner.user.email)).toEqual(['ani', 'budi,cici']);
  expect(await told(admin.user.email)).toEqual(['budi,cici']);
  expect(await told('soc@empat.example')).toEqual(['budi']);

  // The same password turns out to be for the organisation's own site, which is news only to the one not yet told.
  for (const name of ['Daftar A', 'Daftar B']) {
    await ronda.import('combo', 'https://vpn.empat.example:cici@empat.example:x', { name });
    await ronda.patrol();
  }
  expect(await told('soc@empat.example')).toEqual(['budi', 'cici']);
  expect(await told(owner.user.email)).toHaveLength(2);
});

test('a mailbox under a domain that has lapsed is told nothing', async () => {
  const owner = await watching('lepas', ['Merek Lepas']);
  const { id } = await owner.channel('mail', { address: 'soc@lepas.example' });
  await claims(ronda.context.db).update({ status: 'lapsed' }, { where: { organisationId: owner.organisationId } });
  await ronda.import('ransomwatch', [post('Merek Lepas')]);
  await ronda.patrol();
  expect([(await findingsOf(owner)).length, await mailsTo(ronda, 'soc@lepas.example')]).toEqual([1, []]);
  for (const attempt of [owner.call(testChannel, { id }), owner.call(updateChannel, { id, isEnabled: true })].map(
    failureOf,
  ))
    expect((await attempt).errors).toHaveProperty('address');
});

test('the longest message fits what each service takes', async () => {
  const owner = await watching('panjang', ['Merek Panjang']);
  for (const type of ['webhook', 'slack']) await owner.channel(type);
  const posts = Array.from({ length: 200 }, (_, n) =>
    post(`Merek Panjang ${n} ${'&'.repeat(250)}`, { published: daysAgo(n % 2 ? 1 : 99).toISOString() }),
  );
  await ronda.import('ransomwatch', posts);
  await ronda.patrol();
  const [{ raw, body }] = receiver.at('/panjang/webhook');
  expect(body.data).toMatchObject({ newCount: 100, earlierCount: 100, findings: { 0: { isNew: true } } });
  expect(Buffer.byteLength(raw)).toBeLessThan(100_000);
  const texts = receiver.at('/panjang/slack')[0].body.blocks.map(({ text }) => text.text);
  expect(texts.filter((text) => text.includes('Merek Panjang') && text.length <= 3000)).toHaveLength(2);
});

test.each([
  ['lima', 'Asia/Jakarta', '01:00'],
  ['enam', 'Asia/Makassar', '00:00'],
])('a digest of %s at 08:00 in %s goes at %s UTC, after a late run and after downtime', async (name, timeZone, utc) => {
  const owner = await watching(name);
  await owner.call(updateOrganisation, { timeZone });
  const today = Date.parse(`${new Date().toISOString().slice(0, 10)}T${utc}Z`);
  const digestsAt = async (days, minutes) => {
    vi.useFakeTimers({ toFake: ['Date'], now: today + (days * 1440 + minutes) * 60_000 });
    await queueDueDigests(ronda.context);
    await sendPending(ronda.context);
    return receiver.at(`/${name}/`).map(({ body }) => `${body.type} ${body.data.newCount}`);
  };
  await digestsAt(-10, 60);
  await owner.channel('webhook', { digestAt: '08:00' });
  await owner.leak('ani');
  await owner.leak('budi');
  expect(await digestsAt(-9, -1)).toEqual([]);
  expect(await digestsAt(-9, 160)).toEqual(['findings.digest 2']);
  await owner.leak('cici');
  expect(await digestsAt(-8, -1)).toHaveLength(1);
  expect(await digestsAt(-8, 0)).toEqual(['findings.digest 2', 'findings.digest 1']);
  await owner.leak('dedi');
  expect(await digestsAt(-4, 600)).toHaveLength(3);
  await owner.leak('eka');
  expect(await digestsAt(-3, -1)).toHaveLength(3);
  expect(await digestsAt(-3, 0)).toHaveLength(4);
  expect(await digestsAt(-2, 0)).toHaveLength(4);
});

test('a failed message is logged, waits, and goes again under the same id', async () => {
  const owner = await watching('tujuh');
  const { id } = await owner.channel('webhook');
  const lastEntry = async () => (await owner.call(listDeliveries, {})).items[0];
  receiver.answer = () => 503;
  expect(await owner.call(testChannel, { id })).toMatchObject({ status: 'failed', problem: 'http', httpStatus: 503 });
  await owner.leak('ani');
  await ronda.patrol();
  expect(await lastEntry()).toMatchObject({
    status: 'waiting',
    attempts: 1,
    findingCount: 1,
    nextAttemptAt: expect.any(String),
  });

  vi.useFakeTimers({ toFake: ['Date'], now: daysAgo(-1 / 720) });
  await ronda.patrol();
  receiver.answer = () => 204;
  const sent = await owner.call(retryDelivery, await lastEntry());
  expect(sent).toMatchObject({ status: 'sent', attempts: 3, problem: null });
  expect(
    receiver
      .at('/tujuh/')
      .slice(1)
      .map(({ headers }) => headers['webhook-id']),
  ).toEqual(Array(3).fill(sent.messageId));
  await owner.call(retryDelivery, sent);
  expect(receiver.at('/tujuh/')).toHaveLength(4);

  receiver.answer = () => 410;
  await owner.leak('budi');
  await owner.leak('cici');
  expect(receiver.at('/tujuh/')).toHaveLength(5);
  expect((await owner.call(listChannels, {})).items.at(-1)).toMatchObject({ id, isEnabled: false });
});

test('nothing is posted until the operator switches it on, nor to a channel that was removed', async () => {
  const owner = await watching('delapan');
  const { id } = await owner.channel('slack');
  await saveFeed(ronda.context.db, 'webhooks', { enabled: false });
  await owner.leak('ani');
  const [entry] = (await owner.call(listDeliveries, {})).items;
  expect([entry.problem, (await owner.call(listChannels, {})).switchedOff]).toEqual([
    'off',
    expect.arrayContaining(['slack']),
  ]);
  await switchOn(ronda, 'webhooks');
  await owner.call(removeChannel, { id });
  expect(await owner.call(retryDelivery, entry)).toMatchObject({ status: 'failed', problem: 'removed' });
  expect(receiver.at('/delapan/')).toEqual([]);
});

test('a private address is refused unless the operator has listed it', async () => {
  await using guarded = await startInstallation();
  await switchOn(guarded, 'webhooks');
  const { call } = await guarded.addOrganisation('Jaga');
  const { id } = await call(addChannel, { type: 'webhook', name: 'SIEM', address: `${receiver.url}/jaga/` });
  expect([(await call(testChannel, { id })).problem, receiver.at('/jaga/')]).toEqual(['refused', []]);
});

test('an expired subscription stops breach alerts, and renewal catches up', async () => {
  const owner = await watching('sembilan');
  await setExpired(ronda, owner, 'data-breach-alert', true);
  await owner.leak('ani');
  expect(await findingsOf(owner)).toEqual([]);
  await setExpired(ronda, owner, 'data-breach-alert', false);
  await ronda.patrol();
  expect((await mailsTo(ronda, owner.user.email)).map(({ subject }) => subject)).toEqual([
    '[Ronda] 1 new finding for sembilan',
  ]);
});
