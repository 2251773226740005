import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { keyFileIn } from '#platform/crypto/secret-key.ts';
import { Vault } from '#platform/crypto/vault.ts';
import { sql } from '#platform/db/sql.ts';
import { loadMailServer, saveMailServer } from '#platform/mail/mail-server.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { addChannel } from '#shared/contract/alerts.ts';
import { addTargetEmail, answerAsOwner } from '#shared/contract/breach-alert.ts';
import { openReport, unsubscribe } from '#shared/contract/checker.ts';
import { updateFinding } from '#shared/contract/findings.ts';
import { getQuota, search, unmask } from '#shared/contract/search.ts';
import { uploadImport } from '#shared/contract/sources.ts';
import { findingsOf, switchOn } from '#test/alerts.ts';
import { clientWith, failureOf } from '#test/client.ts';
import { folderOf } from '#test/fixtures.ts';
import { startInstallation } from '#test/installation.ts';
import { stealerLog } from '#test/stealer-logs.ts';
import { everyRow, expectRefused, reopen, runToDeath } from '#test/upkeep.ts';
import { issueToken } from '../../features/checker/links.ts';
import { loadPreferences, savePreferences } from '../../features/checker/preferences.ts';
import { issueAuthenticatorKey, issueRecoveryCodes, takeRecoveryCode } from '../access/two-factor.ts';
import { erase } from '../erasure/erase.ts';
import { erasedAt } from '../erasure/erased-addresses.ts';
import { loginHashOf } from '../intel/credential.ts';
import { saveOriginals } from '../intel/originals.ts';
import { tryToOpen } from './rekeying.ts';
import { rotateKey } from './rotate.ts';

const LIST = 'budi@example.com:kopi-susu\nhttps://vpn.example.com/masuk:Sari:teh-manis';
const LOG = folderOf(stealerLog('RedLine'));
const EXPIRED = 'lama@example.com:sandi-lama';
const SEGMENT = 'combo-binder';

/** Every value of bytes in the database that this key opens. */
async function openedBy(context, key) {
  const vault = new Vault(key);
  const opened = Object.entries(await everyRow(context)).flatMap(([table, rows]) =>
    (rows.join().match(/(?<=")01[\da-f]{56,}/g) ?? []).flatMap((hex) => {
      const content = tryToOpen(vault, Buffer.from(hex, 'hex'));
      return content ? [`${table} ${content.toString('base64')}`] : [];
    }),
  );
  return opened.sort();
}

async function fill(ronda) {
  const { context } = ronda;
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true, requests: 100 });
  await ronda.import('combo', `${LIST}\n${EXPIRED}`, { name: 'Daftar' });
  await ronda.import('stealer', LOG, { name: 'Log' });
  await ronda.patrol();
  for (const { id } of await findingsOf(owner)) await owner.call(updateFinding, { id, status: 'resolved' });
  await context.corpus.execute(sql`DELETE FROM credentials WHERE login = 'lama@example.com'`);

  await saveOriginals(context.corpus, 1, [{ sha256: 'a'.repeat(64), sealed: context.vault.seal(Buffer.of(0, 255)) }]);
  await saveMailServer(context, { url: null, from: 'ronda@example.com' });
  await switchOn(ronda, 'webhooks');
  await owner.call(addChannel, {
    type: 'webhook',
    name: 'SIEM',
    address: 'https://siem.example.com/x',
    minSeverity: 'critical',
  });
  await owner.call(uploadImport, { format: 'combo' }, { file: new File([LIST], 'antre.txt') });
  await savePreferences(context, 'diam@example.org', 'id', { isOptedOut: true });
  await savePreferences(context, 'ikut@example.org', 'id', { isSubscribed: true });
  await erase(context, 'lupa@example.org');
  await issueAuthenticatorKey(context, owner.user);
  for (const email of ['luar@example.org', 'ragu@example.org'])
    await owner.call(addTargetEmail, { email, consent: true });
  const ownerToken = await ronda.tokenMailedTo('luar@example.org');
  await ronda.visit(answerAsOwner, { token: ownerToken, agrees: true });
  return { owner, ownerToken, codes: await issueRecoveryCodes(context, owner.user) };
}

test('two rotations, one of them killed, leave nothing under the old key and forget nothing', async () => {
  await using ronda = await startInstallation();
  const { owner, ownerToken, codes } = await fill(ronda);
  const { settings, vault: oldVault } = ronda.context;
  const [{ id }] = (await owner.search(SEGMENT, 'email', 'budi@example.com')).items;
  const searchOnce = (origin, token) =>
    clientWith(origin, { authorization: `Bearer ${token}`, 'idempotency-key': 'sekali' })(search, {
      segment: SEGMENT,
      type: 'domain',
      query: 'example.com',
      consent: true,
    });
  await searchOnce(ronda.origin, owner.call.token);
  const [report, stop] = ['report', 'unsubscribe'].map((use) => issueToken(ronda.context, use, 'ikut@example.org'));
  const before = { quota: await owner.call(getQuota, {}), findings: await findingsOf(owner) };
  const sealed = await openedBy(ronda.context, oldVault.secretKey);
  expect(new Set(sealed.map((each) => each.split(' ')[0])).size).toBeGreaterThanOrEqual(6);

  await expect(rotateKey(settings)).rejects.toThrow('Ronda is running');
  await ronda.context[Symbol.asyncDispose]();
  const rotating = `const { rotateKey } = await import('#core/rotation/rotate.ts');
    await rotateKey(settings, { onProgress: (step) => step === 'digests' && die() });`;
  expect(runToDeath(ronda, rotating)).toBe('SIGKILL');
  await expectRefused(settings, '`ronda key rotate` was stopped before its end');
  await expect(rotateKey(settings, { newKey: 'x'.repeat(32) })).rejects.toThrow('had another new key');
  expect(await rotateKey(settings)).toEqual({});
  await expect(rotateKey(settings, { newKey: oldVault.secretKey })).rejects.toThrow('has been');
  await rotateKey(settings);

  await expect(reopen(ronda, { RONDA_SECRET_KEY: oldVault.secretKey })).rejects.toThrow('another secret key');
  await using again = await reopen(ronda);
  const { context } = again;
  expect(await openedBy(context, oldVault.secretKey)).toEqual([]);
  expect(await openedBy(context, readFileSync(keyFileIn(settings.dataDir), 'utf8').trim())).toEqual(sealed);
  const everything = JSON.stringify(await everyRow(context));
  for (const old of [
    loginHashOf(oldVault, 'budi@example.com'),
    oldVault.blindIndex('secret', 'sandi-lama'),
    oldVault.blindDigest('checker', 'diam@example.org'),
  ])
    expect(everything).not.toContain(String(old));

  const member = await again.signIn(owner.user);
  expect((await failureOf(searchOnce(again.origin, owner.call.token))).status).toBe(401);
  await searchOnce(again.origin, member.call.token);
  expect(await member.call(getQuota, {})).toEqual(before.quota);
  expect(await member.call(unmask, { segment: SEGMENT, id, reason: 'Uji rotasi', consent: true })).toEqual({
    password: 'kopi-susu',
  });
  for (const [type, query] of [
    ['email', 'budi@example.com'],
    ['password', 'kopi-susu'],
  ])
    expect((await member.search(SEGMENT, type, query)).items, type).toMatchObject([{ id }]);

  // What is known is no news, even a password whose credential had gone; another password is.
  expect(await again.importAndWatch('combo', `${LIST}\n${EXPIRED}`, { name: 'Daftar' })).toMatchObject({
    added: 1,
    duplicate: 2,
  });
  expect(await again.importAndWatch('stealer', LOG, { name: 'Log' })).toMatchObject({ added: 0 });
  await again.importAndWatch('combo', LIST, { name: 'Salinan' });
  expect((await findingsOf(member)).map(({ status }) => status)).toEqual(before.findings.map(() => 'resolved'));
  await again.importAndWatch('combo', 'lama@example.com:sandi-baru');
  expect(await findingsOf(member, { status: 'new' })).toMatchObject([{ subject: 'lama@example.com' }]);

  expect((await loadMailServer(context)).from).toBe('ronda@example.com');
  expect(await takeRecoveryCode(context, owner.user, codes[0])).toBe(true);
  expect(await erasedAt(context, 'lupa@example.org')).toBeInstanceOf(Date);
  expect(await loadPreferences(context, 'diam@example.org')).toMatchObject({ isOptedOut: true });
  expect(await loadPreferences(context, 'ikut@example.org')).toMatchObject({ isSubscribed: true });
  expect(await context.db.selectNumber(sql`SELECT login_hash FROM checker_subscriptions`)).toBe(
    loginHashOf(context.vault, 'ikut@example.org'),
  );

  // An old link can still say no, and can neither show nor agree to anything.
  expect((await failureOf(again.visit(openReport, { token: report }))).status).toBe(403);
  await again.visit(unsubscribe, { token: stop });
  expect(await loadPreferences(context, 'ikut@example.org')).toMatchObject({ isSubscribed: false });
  expect(await again.visit(answerAsOwner, { token: ownerToken, agrees: false })).toMatchObject({ state: 'withdrawn' });
  expect((await failureOf(again.visit(answerAsOwner, { token: ownerToken, agrees: true }))).status).toBe(403);
  expect(await context.db.select(sql`SELECT email FROM owner_consents WHERE state = 'queued'`)).toEqual([
    { email: 'ragu@example.org' },
  ]);
  const { items } = await member.call(listActivity, { limit: 100 });
  expect(items.filter(({ action }) => action === 'keyRotated')).toHaveLength(2);
});

test('a key in the environment is rotated to one that is given, and a process with the old one can do nothing', async () => {
  const [oldKey, newKey] = ['l'.repeat(32), 'b'.repeat(32)];
  await using ronda = await startInstallation({ RONDA_SECRET_KEY: oldKey });
  const { db, corpus, settings } = ronda.context;
  await ronda.import('combo', LIST);
  await corpus.execute(sql`UPDATE credentials SET secret = ${Buffer.alloc(40)} WHERE login = 'Sari'`);
  // A server on MySQL that has been idle has no connection, and so is not seen.
  if (settings.databaseUrl)
    for (const { sequelize } of [db, corpus]) await sequelize.connectionManager.pool.destroyAllNow();
  else await ronda.context[Symbol.asyncDispose]();

  await expect(rotateKey(settings)).rejects.toThrow('pass it with --key-stdin');
  await expect(rotateKey(settings, { newKey: 'pendek' })).rejects.toThrow('at least 32 characters');
  await expect(rotateKey({ ...settings, secretKey: newKey }, { newKey: 'c'.repeat(32) })).rejects.toThrow(
    'another secret key',
  );
  expect(await ronda.run(['key', 'rotate', '--key-stdin'], { input: `${newKey}\n` })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('1 value(s) in credentials.secret could not be opened'),
  });
  if (settings.databaseUrl)
    await expect(ronda.import('combo', EXPIRED)).rejects.toThrow('the secret key has been changed');

  await using context = await openContext(readSettings({ ...ronda.env, RONDA_SECRET_KEY: newKey }));
  expect(await openedBy(context, newKey)).toEqual([`credentials ${btoa('kopi-susu')}`]);
});
