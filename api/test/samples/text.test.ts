// Real texts and recorded cases, which are not in the repository. RONDA_SAMPLES_DIR names their folder.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { normaliseDomain } from '#shared/indicators/domain.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import { isGovernmentBody } from '#shared/indicators/government.ts';
import { parseLine } from '../../src/core/ingest/credential-lines/parse-line.ts';
import { sanitise } from '../../src/core/ingest/sanitise.ts';

const read = (name) => readFileSync(path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', name), 'utf8');
const cases = read('../cases.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const casesOf = (...areas) => cases.filter(({ area }) => areas.includes(area));
const valuesOf = (text, wanted) =>
  extractIndicators(text)
    .filter(({ type }) => type === wanted)
    .map(({ value }) => value);
const posts = JSON.parse(read('ransomware/ransomwatch/posts.json'));
const breaches = JSON.parse(read('hibp/breaches.json'));

test.each(casesOf('email-extraction', 'ioc-extraction'))('no $fault', ({ input, expected }) => {
  const [emails, urls, ipv4] = ['email', 'url', 'ip'].map((type) => valuesOf(input.text, type));
  // File names are not a type of indicator.
  const { filenames: _, ...wanted } = expected;
  expect({ emails, urls, ipv4 }).toMatchObject(wanted);
});

test.each(casesOf('idn'))('no $fault', ({ input, expected }) => {
  expect([...new Set(input.domains.map(normaliseDomain))]).toEqual(expected.distinct_canonical);
  expect(valuesOf(input.domains.join(' '), 'domain')).toEqual(expected.distinct_canonical);
});

test.each(casesOf('credential-parsing').filter(({ input }) => input.line ?? input.lines))(
  'no $fault',
  ({ input, expected }) => {
    const lines = input.lines ?? [input.line];
    const named = ({ appPackage, webHost, secretKind, ...rest }) => ({
      ...rest,
      app_package: appPackage,
      web_host: webHost ?? null,
      secret_kind: secretKind,
    });
    expect(lines.map(parseLine).map(named)).toMatchObject([expected].flat());
    expect(sanitise(lines.join('\n')).credentials.map(named)).toMatchObject([expected].flat());
  },
);

test('descriptions hold no credentials, and only two archive passwords are masked', () => {
  const results = [
    ...posts.map((post) => post.description ?? ''),
    ...breaches.map((breach) => load(breach.Description).text()),
  ].map(sanitise);
  expect(results.flatMap(({ credentials }) => credentials)).toEqual([]);
  expect(results.filter(({ wasMasked }) => wasMasked)).toHaveLength(2);
});

test('few victims are government bodies', () => {
  const flagged = posts.filter((post) =>
    isGovernmentBody({ victim: post.post_title, domains: valuesOf(post.post_title, 'domain') }),
  );
  expect(flagged.length).toBeGreaterThan(60);
  expect(flagged.length).toBeLessThan(120);
});
