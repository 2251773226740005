// What a caller reads when a request is turned down, word for word, and the segments that every client relies on.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { changePassword } from '#shared/contract/account.ts';
import { listActivity } from '#shared/contract/activity.ts';
import { addAsset } from '#shared/contract/attack-surface.ts';
import { getSession } from '#shared/contract/auth.ts';
import { addTargetEmail, importTargetEmails } from '#shared/contract/breach-alert.ts';
import { checkFile } from '#shared/contract/check-input.ts';
import { addDetection, addTarget } from '#shared/contract/patrol-rules.ts';
import { addPatrol } from '#shared/contract/patrols.ts';
import {
  downloadFile,
  exportResults,
  globalSearch,
  listHistory,
  openDetail,
  search,
  unmask,
} from '#shared/contract/search.ts';
import { listSources, uploadImport } from '#shared/contract/sources.ts';
import { deleteMembers, inviteMembers, listMembers, previewMemberImport } from '#shared/contract/team.ts';
import { assignPlan, savePlan } from '#shared/contract/tenants.ts';
import { clientWith, failureOf } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { PASSWORD } from '#test/sandbox.ts';

let ronda;
const tokens = { nobody: 'tiada' };
beforeAll(async () => {
  ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true });
  const full = await ronda.addOrganisation('Penuh', { domains: ['example.org'] });
  const expired = await ronda.addOrganisation('Lewat');
  const limits = { members: 1, targetEmails: 0, patrolTargets: 0, detections: 0, assets: 0 };
  const { id: planId } = await owner.call(savePlan, { name: 'Nol', requests: 0, limits });
  const features = { 'cyber-patrol': null, 'data-breach-alert': null, 'attack-surface-monitoring': null };
  await owner.call(assignPlan, { id: full.organisationId, planId, features, expiresOn: null });
  await owner.call(assignPlan, { id: expired.organisationId, planId, features, expiresOn: '2020-01-01' });
  const [viewer, deactivated] = [await ronda.addMember(owner, 'viewer'), await ronda.addMember(owner, 'editor')];
  await deactivated.user.update({ state: 'deactivated' });
  for (const [name, { call }] of Object.entries({ owner, full, expired, viewer, deactivated }))
    tokens[name] = call.token;
});
afterAll(() => ronda[Symbol.asyncDispose]());

const callAs = (who, language = 'en') =>
  clientWith(ronda.origin, { authorization: `Bearer ${tokens[who]}`, 'accept-language': language });

/** As the snackbar chooses it: the first field's first message, or else the general one. */
async function wordsOf(call) {
  const { status, message, errors = {} } = await failureOf(call);
  return [status, Object.values(errors)[0]?.[0] ?? message];
}

async function expectRefusal(who, endpoint, { file, ...input }, status, english) {
  expect(await wordsOf(callAs(who)(endpoint, input, { file }))).toEqual([status, english]);
  const [, indonesian] = await wordsOf(callAs(who, 'id')(endpoint, input, { file }));
  expect(indonesian).not.toBe(english);
}

const question = { segment: 'combo-binder', type: 'domain', query: 'example.com', consent: true };
const target = { name: 'Merek', category: 'Umum', type: 'brand', keywords: ['contoh'] };
const detection = { name: 'Bocor', category: 'Umum', type: 'intelligence', options: ['keyword'], keywords: ['bocor'] };
const invited = (...emails) => ({ users: emails.map((email) => ({ email })) });
const fileNamed = (name, size = 1) => ({ file: new File([new Uint8Array(size)], name) });
const unauthorised = { ...question, id: 1, consent: undefined };
const AUTHORISE = 'Please confirm that you are authorised, and agree to the terms and the privacy policy';

test.each([
  ['This field is required', search, { ...question, query: ' ' }],
  ['At least one item is required', deleteMembers, { ids: [] }],
  ['Email is required', addTargetEmail, { email: '', consent: true }],
  ['Please provide a valid email address', addTargetEmail, { email: 'a b@example.com', consent: true }],
  ['Please provide a valid email address', addTargetEmail, { email: 'a@b@example.com', consent: true }],
  ['Please provide a valid email address', addTargetEmail, { email: 'a@example', consent: true }],
  ['Password must be at least 8 characters', changePassword, { currentPassword: PASSWORD, password: 'tujuh-7' }],
  [
    'This password is too common. Choose a unique one.',
    changePassword,
    { currentPassword: PASSWORD, password: 'password' },
  ],
  ['Invalid format', listActivity, { from: 'kemarin', to: '2026-01-01' }],
  ['Start date must be before end date', listActivity, { from: '2026-01-02', to: '2026-01-01' }],
  ['Please select start and end date', search, { ...question, from: '2026-01-02' }],
  ['user cannot be empty', inviteMembers, invited()],
  ['This user is already registered. Please try inviting a different user.', inviteMembers, invited('owner@satu.test')],
  [
    'Some users is already registered. Please try inviting different users: owner@satu.test',
    inviteMembers,
    invited('baru@satu.test', 'owner@satu.test'),
  ],
  ['File is required', previewMemberImport, {}],
  ['Only files with the following extensions are allowed: csv, xls, xlsx.', previewMemberImport, fileNamed('tim.txt')],
  ['File size must be less than 5MB.', previewMemberImport, fileNamed('TIM.CSV', 5 * 2 ** 20 + 1)],
  ['Only files with the following extensions are allowed: csv, xls, xlsx.', importTargetEmails, fileNamed('a.pdf')],
  ['A file is required', uploadImport, { format: 'combo' }],
  ['This field must be URL include http:// or https://', addTarget, { ...target, type: 'website' }],
  [
    'A detection patrol supports at most two options',
    addDetection,
    { ...detection, options: ['keyword', 'technology', 'hidden'] },
  ],
  [
    'A detection cannot be combined with other detection patrol types',
    addDetection,
    { ...detection, type: ['x', 'website'] },
  ],
  ['X/Twitter does not support technology scan', addDetection, { ...detection, type: 'x', options: ['technology'] }],
  [AUTHORISE, search, unauthorised],
  [AUTHORISE, search, { ...unauthorised, cursor: '1' }],
  [AUTHORISE, globalSearch, unauthorised],
  [AUTHORISE, openDetail, unauthorised],
  [AUTHORISE, unmask, { ...unauthorised, reason: 'uji' }],
  [AUTHORISE, exportResults, { ...unauthorised, format: 'csv' }],
  [AUTHORISE, downloadFile, unauthorised],
  [AUTHORISE, addTargetEmail, { email: 'a@example.com' }],
  [AUTHORISE, addPatrol, { scheduler: 'leak-scheduler', name: 'Uji', schedule: { every: 'hourly' } }],
])('bad input reads %j (%#)', (english, endpoint, input) => expectRefusal('owner', endpoint, input, 422, english));

test.each([
  ['User access is expired, please login again.', 401, 'nobody', getSession, {}],
  ['Your account has been temporarily deactivated.', 400, 'deactivated', getSession, {}],
  ["You don't have permission for this feature.", 403, 'viewer', listMembers, {}],
  ['The data you are looking for does not exist.', 404, 'owner', openDetail, { ...question, id: 9 }],
  ['Currently, you do not have quota on this feature', 403, 'full', search, question],
  ['The team member has reached the limit.', 403, 'full', inviteMembers, invited('baru@penuh.test')],
  [
    'Target email limit reached. Please upgrade your plan.',
    403,
    'full',
    addTargetEmail,
    { email: 'a@example.org', consent: true },
  ],
  ['Patrol limit reached.', 403, 'full', addTarget, target],
  ['Patrol limit reached.', 403, 'full', addDetection, detection],
  ['Asset limit reached.', 403, 'full', addAsset, { domain: 'example.org', consent: true }],
  ['License expired or not found. Please contact us.', 403, 'expired', search, question],
  ['License expired or not found. Please contact us.', 403, 'expired', addTarget, target],
])('a refusal reads %j (%#)', (english, status, who, endpoint, input) =>
  expectRefusal(who, endpoint, input, status, english),
);

test("a failed import says why in the reader's language", async () => {
  await ronda.import('combo', '<html></html>', { label: 'a.html' });
  const causeIn = async (language) => (await callAs('owner', language)(listSources, {})).datasets[0].lastError;
  expect(await causeIn('en')).toBe('a.html: this is a web page (HTML), not data');
  expect(await causeIn('id')).toBe('a.html: ini halaman web (HTML), bukan data');
});

test("an import's bad address is named by its row and column", async () => {
  const file = new File(['name,email\nSatu,bukan\n'], 'a.csv');
  const messageIn = async (language) =>
    (await callAs('owner', language)(importTargetEmails, { dryRun: true }, { file })).errors[0].message;
  expect(await messageIn('en')).toBe('Invalid Format at row 2, column B: Invalid email');
  expect(await messageIn('id')).toBe('Format tidak valid pada baris 2, kolom B: Email tidak valid');
});

test.each([
  ['dump', 2 ** 20, undefined],
  ['a.LOG.gz', 1, undefined],
  ['a.txt', 2 ** 20 + 1, 'validation.fileTooLarge'],
  ['a.RAR', 1, 'validation.fileType'],
  ['a.tar.gz', 1, 'validation.fileType'],
])('an upload of text or gzip, given %s of %i bytes, has the problem %s', (name, size, key) => {
  expect(checkFile({ maxMegabytes: 1, types: ['txt', 'gz'] }, { name, size }).file?.[0].key).toBe(key);
});

test.each(
  [
    ['dark-web-tracker', 'dark-web', 'dark-web-monitoring'],
    ['telegram-tracker', 'telegram'],
    ['credential-lookout'],
    ['compromise-dataset', 'compromised-data-set'],
    ['combo-binder'],
    ['government-monitoring'],
    ['leaked-monitoring'],
    ['ransomware-monitoring'],
    ['deep-web-search'],
  ].map((segments) => [segments]),
)('the segments %j are one module, with one history', async (segments) => {
  const call = callAs('owner');
  for (const segment of segments) await call(search, { segment, type: 'keyword', query: segment, consent: true });
  for (const segment of segments) {
    const { items } = await call(listHistory, { segment });
    expect(items.map(({ query }) => query).reverse()).toEqual(segments);
  }
});
