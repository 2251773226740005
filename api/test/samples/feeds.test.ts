// The publishers' real files, which are not in the repository. RONDA_SAMPLES_DIR names their folder.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listFindings } from '#shared/contract/findings.ts';
import { search } from '#shared/contract/search.ts';
import { signedIn } from '../client.ts';
import { createSandbox } from '../sandbox.ts';
import { startHttp, startSmtp } from '../servers.ts';

function sample(name) {
  const file = path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', name);
  if (!existsSync(file)) throw new Error(`${name} is missing; set RONDA_SAMPLES_DIR to the folder of real samples`);
  return file;
}

async function imported(sandbox, format, name) {
  const { code, stdout, stderr } = await sandbox.run(['import', format, sample(name), '--json']);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

const POSTS = 'ransomware/ransomwatch/posts.json';
const KEV = 'cisa-kev/known_exploited_vulnerabilities.json';
const OLDER_KEV = 'cisa-kev/older/known_exploited_vulnerabilities.json';
const files = [
  // 52 posts repeat an earlier post's group and title.
  { format: 'ransomwatch', name: POSTS, read: 5318, added: 5266 },
  { format: 'ransomlook', name: 'ransomware/ransomlook/recent.json', read: 3, added: 3 },
  { format: 'hibp-breaches', name: 'hibp/breaches.json', read: 875, added: 875 },
  { format: 'kev', name: KEV, read: 1653, added: 1653 },
];

test.each(files)(
  '$format imports whole, and a download of the same file changes nothing',
  async ({ format, name, read, added }) => {
    using publisher = await startHttp((_request, response) => response.end(readFileSync(sample(name))));
    await using sandbox = await createSandbox({
      RONDA_ALLOW_NETWORKS: '127.0.0.1',
      [`RONDA_SOURCE_${format.toUpperCase().replace('-', '_')}_URL`]: publisher.url,
    });
    expect(await imported(sandbox, format, name)).toMatchObject({ read, added, rejected: 0 });
    expect((await sandbox.run(['sync', format])).stdout).toBe(
      `${format}: ${read} read, 0 added, 0 updated, ${read} duplicate, 0 rejected\n`,
    );
  },
);

test('a newer KEV catalogue brings its additions and changes, and an older one undoes neither', async () => {
  await using sandbox = await createSandbox();
  const idsIn = (name) =>
    new Set(JSON.parse(readFileSync(sample(name), 'utf8')).vulnerabilities.map((entry) => entry.cveID));
  expect(await imported(sandbox, 'kev', OLDER_KEV)).toMatchObject({ read: 1404, added: 1404 });
  const newer = await imported(sandbox, 'kev', KEV);
  expect(newer.added).toBe(idsIn(KEV).difference(idsIn(OLDER_KEV)).size);
  expect(newer.updated).toBeGreaterThan(0);
  expect(await imported(sandbox, 'kev', OLDER_KEV)).toMatchObject({ added: 0, updated: 0 });
});

test('a victim in the ransomwatch file is told, by domain or by brand, and a stranger is not', async () => {
  // The victims are picked from the file by their shape, so that none is named here.
  const posts = JSON.parse(readFileSync(sample(POSTS), 'utf8'));
  const byDomain = posts.find((post) => /^[a-z]+\.co\.id$/.test(post.post_title));
  const byBrand = posts.find((post) => /^PT .+ Tbk$/.test(post.post_title));
  using smtp = await startSmtp();
  await using sandbox = await createSandbox({ SMTP_URL: smtp.url });
  await sandbox.createOrganisation('Satu', 'a@satu.test', '--verified-domain', byDomain.post_title);
  await sandbox.createOrganisation('Dua', 'a@dua.test', '--brand', byBrand.post_title.slice(3, -4));
  await sandbox.createOrganisation('Tiga Contoh', 'a@tiga.test', '--verified-domain', `not${byDomain.post_title}`);
  await sandbox.serve();
  await imported(sandbox, 'ransomwatch', POSTS);
  await expect.poll(() => smtp.mails.length, { timeout: 150_000 }).toBe(2);

  for (const [email, { post_title: victim, group_name: group }] of [
    ['a@satu.test', byDomain],
    ['a@dua.test', byBrand],
  ]) {
    const call = await signedIn(sandbox.origin, email);
    expect((await call(listFindings, {})).items).toMatchObject([
      { kind: 'ransomware-claim', isHistorical: true, evidence: { victim, group } },
    ]);
    expect(smtp.mails.find((mail) => mail.recipients[0] === email).text).toContain(victim);
    const found = await call(search, {
      segment: 'ransomware-monitoring',
      type: 'keyword',
      query: victim,
      consent: true,
    });
    expect(found.items).toContainEqual(expect.objectContaining({ victim, group }));
  }
  expect((await (await signedIn(sandbox.origin, 'a@tiga.test'))(listFindings, {})).total).toBe(0);

  await imported(sandbox, 'ransomwatch', POSTS);
  await sandbox.run(['patrol']);
  expect(smtp.mails).toHaveLength(2);
});
