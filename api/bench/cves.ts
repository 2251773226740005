// The memory that a year feed takes at two sizes, and look-ups among the CVEs of the larger.
import assert from 'node:assert/strict';
import { createWriteStream } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { getCve, listCves, suggestCves } from '#shared/contract/cve.ts';
import { signedIn } from '#test/client.ts';
import { affecting, cpeMatch, nvdCve, scored } from '#test/cve-fixtures.ts';
import { createSandbox } from '#test/sandbox.ts';

const REPEATS = 7;
const FLAWS = ['buffer overflow', 'SQL injection', 'cross-site scripting', 'path traversal', 'use after free'];

const nameOf = (number) => `CVE-2099-${1000 + number}`;

/** A few vendors have most of the CVEs, as in NVD. */
function generatedCve(number) {
  const vendor = `vendor${Math.floor(20_000 ** (((number * 7919) % 10_007) / 10_007))}`;
  const matches = [0, 1, 2].map((index) =>
    cpeMatch(`${vendor}:product${(number + index) % 9}`, { versionEndExcluding: `${number % 12}.${number % 31}` }),
  );
  const value = `A ${FLAWS[number % FLAWS.length]} in module${number % 5003} of ${vendor} lets remote attackers run code through a crafted request.`;
  return nvdCve(nameOf(number), affecting(...matches), scored((number % 100) / 10), {
    published: new Date(Date.UTC(2002, 0, 1) + number * 2_000_000),
    descriptions: [{ lang: 'en', value }],
    references: [1, 2, 3].map((index) => ({ url: `https://${vendor}.example/advisories/${number}/${index}` })),
  });
}

function* feedOf(count) {
  yield '{"vulnerabilities":[';
  for (let number = 0; number < count; number++)
    yield `${number > 0 ? ',' : ''}\n${JSON.stringify({ cve: generatedCve(number) })}`;
  yield ']}';
}

async function peakOfImport(sandbox, count) {
  const file = path.join(sandbox.folder, 'feed.json.gz');
  await pipeline(feedOf(count), createGzip({ level: 1 }), createWriteStream(file));
  const NODE_OPTIONS = `--import=${import.meta.resolve('./peak-memory.ts')}`;
  const { stdout, stderr } = await sandbox.run(['import', 'nvd', file, '--json'], { NODE_OPTIONS });
  assert.equal(JSON.parse(stdout).added, count);
  return Math.round(/peak kB: (\d+)/.exec(stderr)[1] / 1024);
}

async function medianTime(work) {
  const times = [];
  while (times.length < REPEATS) {
    const startedAt = performance.now();
    await work();
    times.push(performance.now() - startedAt);
  }
  return `${times.toSorted((a, b) => a - b)[REPEATS >> 1].toFixed(1)} ms`;
}

export async function benchCves(report, count = 350_000) {
  await using small = await createSandbox();
  await using large = await createSandbox();
  const [tenth, whole] = [await peakOfImport(small, count / 10), await peakOfImport(large, count)];
  report(
    'Peak memory of an NVD import',
    `${tenth} MB; ${whole} MB for ten times the file, ${(whole / tenth).toFixed(2)}×`,
  );

  await large.createOrganisation('Bench', 'bench@example.com');
  await large.serve();
  const call = await signedIn(large.origin, 'bench@example.com');
  const lookUps = {
    'by name': [getCve, { id: nameOf(count / 2) }],
    'all, by priority': [listCves, {}],
    'critical, newest first': [listCves, { severity: 'critical', order: 'newest' }],
    'in KEV': [listCves, { kev: true }],
    'by a common phrase': [listCves, { query: 'buffer overflow' }],
    'by a rare word': [listCves, { query: 'module77' }],
    'by the largest vendor': [listCves, { vendor: 'vendor1' }],
    'by its product and version': [listCves, { cpe: 'cpe:/a:vendor1:product1:6.5' }],
    'vendor suggestions': [suggestCves, { field: 'vendor', text: 'vendor12' }],
  };
  for (const [name, [endpoint, input]] of Object.entries(lookUps))
    report(`CVEs: ${name}`, await medianTime(() => call(endpoint, input)));
}
