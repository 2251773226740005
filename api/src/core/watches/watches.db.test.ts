import { expect, test, vi } from 'vitest';
import { listFindings, updateFinding } from '#shared/contract/findings.ts';
import { addClaim, updateOrganisation } from '#shared/contract/organisation.ts';
import { breach, daysAgo, lines, post, zipOf } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { startSmtp } from '#test/servers.ts';
import { stealerLog } from '#test/stealer-logs.ts';
import { sightings } from '../findings/findings.ts';
import { datasets } from '../intel/datasets.ts';
import { removeDataset } from '../intel/remove-dataset.ts';
import { runWatches } from './run-watches.ts';

/** An organisation whose watches have had their first, empty run. */
async function startWatching(profile = {}) {
  const smtp = await startSmtp();
  const ronda = await startInstallation({ SMTP_URL: smtp.url });
  const owner = await ronda.addOrganisation('Satu', {
    domains: ['example.com'],
    brands: ['Contoh Baru', 'Contoh Lama'],
    ...profile,
  });
  await ronda.patrol();
  return {
    ...ronda,
    owner,
    mails: smtp.mails,
    findings: async () => (await owner.call(listFindings, { limit: 100 })).items.reverse(),
    async arrive(...args) {
      await ronda.import(...args);
      await ronda.patrol();
    },
    async [Symbol.asyncDispose]() {
      await ronda[Symbol.asyncDispose]();
      smtp[Symbol.dispose]();
    },
  };
}

test('credentials in scope become findings by severity, in one mail with no password', async () => {
  await using ronda = await startWatching();
  const list = [
    'https://vpn.example.com/:a@example.com:sandi-satu',
    'b@mail.example.com:sandi-dua',
    `c@example.com:${'ab'.repeat(16)}`,
    'https://example.com/in:pelanggan@example.org:sandi-tiga',
    'd@notexample.com:sandi-empat',
  ].join('\n');
  await ronda.arrive('combo', list);
  expect((await ronda.findings()).map(({ subject, severity }) => `${subject} ${severity}`)).toEqual([
    'a@example.com critical',
    'b@mail.example.com high',
    'c@example.com medium',
    'pelanggan@example.org medium',
  ]);
  expect(ronda.mails).toMatchObject([
    {
      subject: '[Ronda] 4 new findings for Satu',
      text: expect.stringContaining('[Critical] Leaked credential for a@example.com'),
    },
  ]);
  expect(ronda.mails[0].text + ronda.mails[0].html).not.toMatch(/sandi-|abab/);

  await ronda.arrive('combo', list);
  expect([(await ronda.findings()).length, ronda.mails.length]).toEqual([4, 1]);
});

test('the same password elsewhere adds a source; a new password reopens the finding', async () => {
  await using ronda = await startWatching();
  await ronda.arrive('combo', 'a@example.com:lama');
  await ronda.owner.call(updateFinding, { id: (await ronda.findings())[0].id, status: 'resolved' });
  await ronda.arrive('combo', 'a@example.com:lama', { name: 'Lain' });
  expect(await ronda.findings()).toMatchObject([
    { status: 'resolved', sources: [{ name: 'Combo list' }, { name: 'Lain' }] },
  ]);
  expect(ronda.mails).toHaveLength(1);

  await ronda.arrive('combo', 'https://example.com:a@example.com:baru');
  expect(await ronda.findings()).toMatchObject([{ status: 'new', severity: 'critical' }]);
  expect(ronda.mails).toHaveLength(2);
});

test('a closed finding reopens when its password turns out to be for your own site', async () => {
  await using ronda = await startWatching();
  await ronda.arrive('combo', 'a@example.com:sama');
  await ronda.owner.call(updateFinding, { id: (await ronda.findings())[0].id, status: 'accepted-risk' });
  await ronda.arrive('combo', 'https://vpn.example.com:a@example.com:sama');
  expect(await ronda.findings()).toMatchObject([{ status: 'new', severity: 'critical' }]);
  expect(ronda.mails).toHaveLength(2);
});

test('an old claim that arrives late is historical, and only the recent one is announced as new', async () => {
  await using ronda = await startWatching();
  await ronda.arrive('ransomwatch', [
    post('PT Contoh Lama', { published: daysAgo(280).toISOString() }),
    post('PT Contoh Baru'),
    post('PT Lain'),
  ]);
  expect(await ronda.findings()).toMatchObject([
    { subject: 'PT Contoh Lama', isHistorical: true },
    { subject: 'PT Contoh Baru', isHistorical: false },
  ]);
  const [fresh, earlier] = ronda.mails[0].text.split('Earlier exposure');
  expect(ronda.mails).toMatchObject([{ subject: '[Ronda] 1 new finding for Satu' }]);
  expect([fresh, earlier].map((part) => part.match(/PT Contoh \w+/g))).toEqual([
    ['PT Contoh Baru'],
    ['PT Contoh Lama'],
  ]);
});

test('one claim in two sources is one finding and one mail', async () => {
  await using ronda = await startWatching();
  await ronda.arrive('ransomwatch', [post('PT Contoh Baru', { group_name: 'genguji' })]);
  await ronda.arrive('ransomlook', [post('Contoh Baru, Tbk', { group_name: 'Geng Uji', website: 'www.example.com' })]);
  expect(await ronda.findings()).toMatchObject([
    {
      severity: 'critical',
      sources: [{ name: 'ransomwatch' }, { name: 'RansomLook', url: 'https://www.ransomlook.io' }],
    },
  ]);
  expect(ronda.mails).toHaveLength(1);
});

test('a masked name matches nothing, and a name from criminals is not a link in the mail', async () => {
  await using ronda = await startWatching({ brands: ['P C A', 'Contoh'] });
  await ronda.arrive('ransomwatch', [post('P* C***** A****'), post('Contoh <b> https://umpan.example/x')]);
  expect(await ronda.findings()).toHaveLength(1);
  expect(ronda.mails[0].text).toContain('Contoh <b> hxxps://umpan[.]example/x');
});

test('a first run over what is stored sends one summary, to owners and admins in their own language', async () => {
  await using ronda = await startWatching();
  await ronda.import(
    'combo',
    lines(1000, (n) => `staf${n}@example.org:x`),
  );
  await ronda.import('hibp-breaches', [breach('TokoContoh', { Domain: 'example.org' })]);
  const second = await ronda.addOrganisation('Dua', { domains: ['example.org'], locale: 'id' });
  await ronda.addMember(second, 'admin');
  await ronda.addMember(second, 'viewer');
  await ronda.patrol();
  await ronda.patrol();
  expect(ronda.mails.map(({ recipients, subject }) => `${recipients} ${subject}`)).toEqual([
    'owner@dua.test [Ronda] Ringkasan: 1.001 temuan untuk Dua',
    `admin@organisation${second.organisationId}.test [Ronda] Summary: 1,001 findings for Dua`,
  ]);
  expect(ronda.mails[1].text).toContain('and 991 more');
});

test('a new brand or domain is matched against the past, without repeating what was told', async () => {
  await using ronda = await startWatching();
  await ronda.arrive('ransomwatch', [post('Contoh Baru'), post('Merek Kedua'), post('example.net')]);
  await ronda.import('combo', 'a@example.net:x');
  await ronda.owner.call(updateOrganisation, { brands: ['Contoh Baru', 'Merek Kedua'] });
  await ronda.owner.call(addClaim, { value: 'example.net' });
  await ronda.patrol();
  // The domain is not verified, so its claim is told and its credential is not.
  expect((await ronda.findings()).map(({ subject }) => subject)).toEqual(['Contoh Baru', 'Merek Kedua', 'example.net']);
  expect(ronda.mails.map(({ subject }) => subject)).toEqual([
    '[Ronda] 1 new finding for Satu',
    '[Ronda] Summary: 2 findings for Satu',
  ]);
});

test('runners at the same moment raise each finding once and send one mail', async () => {
  await using ronda = await startWatching();
  await ronda.import(
    'combo',
    lines(900, (n) => `staf${n}@example.com:x`),
  );
  await Promise.all([ronda.patrol(), ronda.patrol(), ronda.run(['patrol'])]);
  expect((await ronda.owner.call(listFindings, {})).total).toBe(900);
  expect(ronda.mails.map(({ subject }) => subject)).toEqual(['[Ronda] 900 new findings for Satu']);
});

test('a failure while raising or announcing loses no alert', async () => {
  await using ronda = await startWatching();
  await ronda.import('combo', 'a@example.com:x');
  vi.spyOn(sightings(ronda.context.db), 'bulkCreate').mockRejectedValueOnce(new Error('disk full'));
  await expect(runWatches(ronda.context)).rejects.toThrow(AggregateError);
  expect(await ronda.findings()).toEqual([]);
  vi.spyOn(ronda.context.outbox, 'queue').mockRejectedValueOnce(new Error('disk full'));
  await expect(runWatches(ronda.context)).rejects.toThrow(AggregateError);
  await ronda.patrol();
  expect([(await ronda.findings()).length, ronda.mails.length]).toEqual([1, 1]);
});

test('a stolen login is dated by its infection, an account with no password is low, and a removed source takes its severity along', async () => {
  await using ronda = await startInstallation();
  const { call } = await ronda.addOrganisation('Satu', { domains: ['example.com'] });
  await ronda.import('table', 'email,nama\nbudi@example.com,Budi', { facts: { breachDate: new Date('2020-01-01') } });
  await ronda.import('stealer', zipOf(stealerLog('Lumma')));
  await ronda.patrol();
  const finding = async () => {
    const [{ reasons, ...rest }] = (await call(listFindings, {})).items;
    return { ...rest, reasons: reasons.map(({ code }) => code) };
  };
  expect(await finding()).toMatchObject({
    severity: 'critical',
    happenedAt: '2024-07-04T10:43:07.000Z',
    reasons: ['staff-address', 'own-site', 'infected-device', 'plaintext'],
  });

  await removeDataset(
    ronda.context,
    (await datasets(ronda.context.corpus).findOne({ where: { format: 'stealer' } })).id,
  );
  const left = await finding();
  expect([left.severity, left.reasons, left.evidence.site]).toEqual([
    'low',
    ['staff-address', 'no-password'],
    undefined,
  ]);
});
