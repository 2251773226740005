// The OASIS schemas and the publishers' real files, which are not in the repository. RONDA_SAMPLES_DIR names their folder.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { importFiles } from '#core/ingest/import-run.ts';
import { datasets } from '#core/intel/datasets.ts';
import { removeDataset } from '#core/intel/remove-dataset.ts';
import { loadSampleData } from '#shared/contract/setup.ts';
import { sources } from '#sources/registry.ts';
import { publishJob } from '../../src/features/exchange/jobs.ts';
import { feedReader, reportsOf } from '../exchange.ts';
import { startInstallation } from '../installation.ts';

/** Of these only the start is read. The rest is more of the same, and would take a minute. */
const LONG_FILES = [
  ['urlhaus', 'urlhaus/recent.csv'],
  ['threatfox', 'threatfox/recent.csv'],
  ['malwarebazaar', 'malwarebazaar/recent.csv'],
  ['phishtank', 'phishing/phishtank/online-valid.csv'],
];
const LINES_READ = 1200;
const FILES = [
  ['feodo', 'feodo/ipblocklist.csv'],
  ['openphish', 'phishing/openphish/feed.txt'],
  ['misp', 'misp/feed'],
  ['misp', 'misp/export/misp-turla-crutch-event.json'],
  ['stix', 'stix/examples/poisonivy.json'],
];
const sample = (name) => path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', name);
const keysOf = (reports) => [...new Set(reports.map(({ type, value }) => `${type} ${value}`))].sort();

const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false, logger: false }));
const schemas = globSync(sample('stix/schemas/**/*.json')).map((file) => JSON.parse(readFileSync(file, 'utf8')));
ajv.addSchema(schemas);
function problemsOf(name, values) {
  const validate = ajv.getSchema(schemas.find(({ $id }) => $id.endsWith(`/${name}.json`)).$id);
  return values.flatMap((value) => (validate(value) ? [] : { value, errors: validate.errors })).slice(0, 3);
}

let ronda;
let reader;
beforeAll(async () => {
  ronda = await startInstallation();
  const owner = await ronda.addOrganisation('Satu', {
    domains: ['satu.example'],
    brands: ['Allegro'],
    isOperator: true,
  });
  reader = await feedReader(ronda, owner);
  // For findings of every kind.
  await owner.call(loadSampleData, {});
  for (const [format, name] of FILES) {
    const source = sources.find(({ id }) => id === format);
    await importFiles(ronda.context, source, [{ path: sample(name), label: name }]);
  }
  for (const [format, name] of LONG_FILES)
    await ronda.import(format, `${readFileSync(sample(name), 'utf8').split('\n', LINES_READ).join('\n')}\n`);
  await ronda.import('combo', 'ani@satu.example:sandi-ani-77');
  await ronda.patrol();
  await reader.text('/taxii2/root/collections/threats/manifest/?limit=1');
  await ronda.runJob(publishJob);
}, 300_000);
afterAll(() => ronda[Symbol.asyncDispose]());

test.each([
  ['stix', () => reader.text('/feeds/stix/threats.json')],
  [
    'misp',
    async () => JSON.stringify((await reader.mispEvents()).filter(({ Event }) => Event.info.includes('threat'))),
  ],
])(
  'the %s importer reads back every indicator that is exported',
  async (format, read) => {
    await using other = await startInstallation();
    const exported = (await reader.objects('threats')).map(({ name }) => name).sort();
    const { counts } = await other.import(format, await read());
    expect([exported.length > 3 * LINES_READ, counts]).toMatchObject([true, { added: exported.length, rejected: 0 }]);
    const reports = await reportsOf(other);
    expect(reports.map(({ value }) => value).sort()).toEqual(exported);
    const original = new Set(keysOf(await reportsOf(ronda)));
    expect(keysOf(reports).filter((key) => !original.has(key))).toEqual([]);
  },
  300_000,
);

test('every object passes the OASIS schemas, and so does its withdrawal', async () => {
  const types = { threats: 'indicator', lookalikes: 'indicator', findings: 'report' };
  async function check() {
    for (const [collection, type] of Object.entries(types)) {
      const bundle = await reader.json(`/feeds/stix/${collection}.json`);
      expect(
        problemsOf(
          type,
          bundle.objects.filter((each) => each.type !== 'identity'),
        ),
      ).toEqual([]);
      expect(problemsOf('bundle', [{ ...bundle, objects: bundle.objects.slice(0, 100) }])).toEqual([]);
      // The schemas leave these two rules out.
      expect(
        bundle.objects.filter((each) => each.valid_until <= each.valid_from || each.modified < each.created),
      ).toEqual([]);
    }
  }
  await check();
  const [indicator] = await reader.objects('lookalikes');
  expect(problemsOf('indicator', [{ ...indicator, labels: [] }])).toHaveLength(1);
  expect(JSON.stringify(await reader.objects('findings'))).toContain('"source_name":"cve"');

  for (const { id } of await datasets(ronda.context.corpus).findAll()) await removeDataset(ronda.context, id);
  await ronda.runJob(publishJob);
  await check();
  expect((await reader.objects('threats')).filter(({ revoked }) => !revoked)).toEqual([]);
}, 300_000);
