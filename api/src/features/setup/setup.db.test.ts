import { expect, test } from 'vitest';
import { sql } from '#platform/db/sql.ts';
import { getSession } from '#shared/contract/auth.ts';
import { listFindings } from '#shared/contract/findings.ts';
import { getOrganisation } from '#shared/contract/organisation.ts';
import { checkSetupLink, completeSetup, loadSampleData, removeSampleData } from '#shared/contract/setup.ts';
import { listSources } from '#shared/contract/sources.ts';
import { failureOf, signedIn } from '#test/client.ts';
import { startInstallation } from '#test/installation.ts';
import { PASSWORD } from '#test/sandbox.ts';
import { issueSetupLink } from './setup-link.ts';

const form = {
  name: 'Operator',
  email: 'op@example.com',
  password: PASSWORD,
  organisationName: 'PT Contoh',
  domains: ['https://Example.com/', 'example.com'],
  brands: ['Contoh'],
};
const newToken = async (ronda) => (await issueSetupLink(ronda.context)).split('token=')[1];

test('the link makes one operator, however many use it at once, and is then dead', async () => {
  await using ronda = await startInstallation();
  const token = await newToken(ronda);
  const input = { ...form, token, approveDomains: true, feeds: ['kev'] };
  const attempts = await Promise.allSettled([1, 2, 3].map(() => ronda.visit(completeSetup, input)));
  expect(attempts.map((attempt) => attempt.reason?.status ?? 200).sort()).toEqual([200, 403, 403]);

  const call = await signedIn(ronda.origin, form.email);
  expect((await call(getSession, {})).user).toMatchObject({ role: 'owner', isOperator: true });
  expect(await call(getOrganisation, {})).toMatchObject({
    brands: ['Contoh'],
    timeZone: 'Asia/Jakarta',
    claims: [{ value: 'example.com', status: 'verified', method: 'operator' }],
  });
  expect((await call(listSources, {})).feeds.filter((feed) => feed.enabled)).toMatchObject([{ id: 'kev' }]);
  expect(await failureOf(ronda.visit(checkSetupLink, { token }))).toMatchObject({ code: 'setup_link_invalid' });
  expect(await issueSetupLink(ronda.context)).toBeUndefined();
});

test('a refused form keeps the link and stores nothing; a newer link replaces it', async () => {
  await using ronda = await startInstallation();
  const token = await newToken(ronda);
  expect(
    (await failureOf(ronda.visit(completeSetup, { ...form, token, domains: ['example.com', 'co.id'] }))).errors,
  ).toEqual({ domains: [expect.stringContaining('public suffix')] });
  expect(
    (await failureOf(ronda.visit(completeSetup, { token, email: 'x', password: 'pendek', domains: [] }))).errors,
  ).toEqual({
    name: ['This field is required'],
    email: ['Please provide a valid email address'],
    password: ['Password must be at least 8 characters'],
    organisationName: ['This field is required'],
    domains: ['At least one item is required'],
  });
  expect(await ronda.context.db.selectNumber(sql`SELECT COUNT(*) FROM organisations`)).toBe(0);
  const offered = (await ronda.visit(checkSetupLink, { token })).feeds.map(({ id }) => id);
  // The others need a key, a list, or a look at their terms.
  expect(['kev', 'hibp-accounts', 'listed-pages', 'ransomware-live'].filter((id) => offered.includes(id))).toEqual([
    'kev',
  ]);
  await newToken(ronda);
  expect(await failureOf(ronda.visit(completeSetup, { ...form, token }))).toMatchObject({ status: 403 });
});

test('sample data is labelled and leaves real findings as they were, and one step removes all of it and nothing else', async () => {
  await using ronda = await startInstallation();
  const { call, search } = await ronda.addOrganisation('Satu', { domains: ['example.com'], isOperator: true });
  await ronda.import('combo', 'nyata@example.com:x', { name: 'Combo Contoh' });
  await ronda.patrol();
  const { items: real } = await call(listFindings, {});
  expect(real).toMatchObject([{ subject: 'nyata@example.com', status: 'new' }]);
  for (const _ of [1, 2]) await call(loadSampleData, {});
  const { items } = await call(listFindings, { limit: 100 });
  expect(items.filter((finding) => finding.isSample).map((finding) => finding.kind)).toEqual(
    expect.arrayContaining(['leaked-credential', 'ransomware-claim', 'known-breach', 'mention']),
  );
  expect(items.filter((finding) => !finding.isSample)).toEqual(real);
  expect((await search('credential-lookout', 'domain', 'bankcontoh.example')).items[0].source.isSample).toBe(true);

  await call(removeSampleData, {});
  await ronda.patrol();
  expect((await call(listFindings, {})).items).toMatchObject([{ subject: 'nyata@example.com' }]);
  expect((await call(getOrganisation, {})).claims).toMatchObject([{ value: 'example.com' }]);
  const { corpus } = ronda.context;
  const left = ['credentials', 'credential_counts', 'datasets', 'records', 'record_indicators'].map((table) =>
    corpus.selectNumber({ text: `SELECT COUNT(*) FROM ${table}`, values: [] }),
  );
  expect(await Promise.all(left)).toEqual([1, 1, 1, 0, 0]);
});
