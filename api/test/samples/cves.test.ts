// The publishers' real CVE files, which are not in the repository. RONDA_SAMPLES_DIR names their folder.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { importFiles } from '#core/ingest/import-run.ts';
import { selectReports } from '#core/vulnerabilities/reports.ts';
import { sql } from '#platform/db/sql.ts';
import { getCve, listCves } from '#shared/contract/cve.ts';
import { sources } from '#sources/registry.ts';
import { startInstallation } from '../installation.ts';

const sample = (name) => path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', name);

let ronda;
let call;
beforeAll(async () => {
  ronda = await startInstallation();
  ({ call } = await ronda.addOrganisation('Satu'));
});
afterAll(() => ronda[Symbol.asyncDispose]());

async function imported(format, ...names) {
  const files = names.map((name) => ({ path: sample(name), label: name }));
  const { counts, failures } = await importFiles(
    ronda.context,
    sources.find(({ id }) => id === format),
    files,
  );
  expect([failures, counts.rejected]).toEqual([[], 0]);
  return counts;
}

async function matching(cpe) {
  const ids = [];
  for (let cursor; cursor !== null; ) {
    const page = await call(listCves, { cpe, cursor, limit: 100 });
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.nextCursor;
  }
  return ids;
}

test('the later modified feed adds 293 CVEs and takes every change, and the earlier one undoes none', async () => {
  const [earlier, later] = ['earlier/', ''].map((folder) => `nvd/feeds/${folder}nvdcve-2.0-modified.json.gz`);
  expect(await imported('nvd', earlier)).toMatchObject({ read: 2670, added: 2670 });
  expect(await imported('nvd', later)).toMatchObject({ read: 2286, added: 293, updated: 255 + 348 });
  expect(await imported('nvd', earlier)).toMatchObject({ added: 0, updated: 0 });
  expect(await ronda.context.corpus.selectNumber(sql`SELECT COUNT(*) FROM cves`)).toBe(2670 + 293);
});

test("NVD's files hold 17,906 CVEs, with all of their scores", { timeout: 180_000 }, async () => {
  const years = ['2015', '2026', 'recent'].map((name) => `nvd/feeds/nvdcve-2.0-${name}.json.gz`);
  expect((await imported('nvd', ...years, 'nvd/api')).read).toBe(8769 + 7346 + 1447 + 1097 + 47 + 38 + 2);
  const cves = (await selectReports(ronda.context.corpus, sql`kind = 'cve'`)).map(({ data }) => data);
  const scoredIn = (wanted) => cves.filter(({ scores }) => scores.some(({ version }) => version === wanted)).length;
  expect([cves.length, cves.filter((cve) => cve.isRejected).length]).toEqual([17_906, 916]);
  // Of a CVE that is in several files, the latest revision counts.
  expect(['2.0', '3.0', '3.1', '4.0'].map(scoredIn)).toEqual([10_074, 2197, 8001, 2924]);
  expect(cves.filter(({ affected }) => !affected.some((entry) => entry.isAnalysed))).toHaveLength(3919);
  expect((await call(listCves, {})).total).toBe(17_906 - 916);
  expect(await imported('nvd', 'nvd/api')).toMatchObject({ added: 0, updated: 0 });
});

test.each([
  ['cvelist', 'cvelist', 300],
  ['epss', 'epss', 221_346],
  ['kev', 'cisa-kev/known_exploited_vulnerabilities.json', 1653],
])('%s imports whole, and a second import adds nothing', async (format, name, read) => {
  expect(await imported(format, name)).toMatchObject({ read, added: read });
  expect(await imported(format, name)).toMatchObject({ read, duplicate: read });
});

test('Log4Shell has its score, KEV entry and EPSS', async () => {
  const scores = gunzipSync(readFileSync(sample('epss/epss_scores-2024-01-13.csv.gz'))).toString();
  const epss = Number(/CVE-2021-44228,([\d.]+)/.exec(scores)[1]);
  const expected = { cvss: { score: 10, version: '3.1' }, kev: true, ransomware: true, epss };
  expect(await call(getCve, { id: 'CVE-2021-44228' })).toMatchObject(expected);
});

test.each([
  ['CVE-2021-44228', 'apache:log4j', '2.0:beta9 2.0 2.9.1 2.14.1', '1.2.17 2.3.1 2.12.2 2.15.0 2.17.0'],
  ['CVE-2024-3094', 'tukaani:xz', '5.6.0 5.6.1', '5.4.6 5.6.2'],
  ['CVE-2024-6387', 'openbsd:openssh', '8.5p1 8.9:p1 9.7p1', '8.4p1 9.8p1'],
  ['CVE-2016-3115', 'openbsd:openssh', '6.6.1p1 7.2p1', '7.2p2 7.3'],
  ['CVE-2024-7347', 'nginx:nginx', '1.5.13 1.26.1', '1.5.12 1.26.2 1.27.1'],
  ['CVE-2023-44487', 'igor_sysoev:nginx', '1.9.5 1.18.0', '1.9.4 1.25.3'],
  ['CVE-2024-38475', 'apache:http_server', '2.4.9 2.4.59', '2.2.34 2.4.60'],
  ['CVE-2024-4577', 'php:php', '8.1.28 8.3.7', '8.1.29 8.3.8'],
])('%s affects %s %s, and not %s', async (id, product, inside, outside) => {
  const affected = [];
  for (const version of `${inside} ${outside}`.split(' '))
    if ((await matching(`cpe:/a:${product}:${version}`)).includes(id)) affected.push(version);
  expect(affected.join(' ')).toBe(inside);
});
