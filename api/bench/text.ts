// Text search over HTTP, signed in and charged, newest first and with its exact total, against ripgrep on the same text.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { appendFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { writeCorpus } from '#core/intel/corpus-write.ts';
import { datasets } from '#core/intel/datasets.ts';
import { saveRecords } from '#core/intel/record-writer.ts';
import { readSettings } from '#platform/config/settings.ts';
import { openContext } from '#platform/context.ts';
import { raw } from '#platform/db/sql.ts';
import { search } from '#shared/contract/search.ts';
import { signedIn } from '#test/client.ts';
import { createEmptyDatabase } from '#test/mysql-databases.ts';
import { startMysql } from '#test/mysql-server.ts';
import { startOpenSearch } from '#test/opensearch-server.ts';
import { condaPrefix } from '#test/programs.ts';
import { createSandbox } from '#test/sandbox.ts';
import { findProgram } from '../bin/launcher/system.mjs';
import { seededRandom } from './generate.ts';
import { judge, ms, percentile, report, timed, whole } from './measure.ts';

const ENGINES = ['sqlite', 'opensearch', 'mysql'];
const VOCABULARY = 500_000;
const SYLLABLES = 'ba ka ma ra sa ta na pa da ri si ni mi ti ko mo ro so nu ru su gu be ke ne'.split(' ');
const [FIRST_DAY, SPAN] = [Date.UTC(2023, 0, 1), 3 * 365 * 86_400_000];
const OWNER = 'owner@example.com';

/** The first rank of each sort of word. They are in about 0.02%, 3.5%, 25% and 80% of the pages. */
const RANKS = { rare: 40_000, middling: 200, common: 22, commonest: 2 };
const WORDS_OF_EACH = 5;

const wordOfRank = (rank) =>
  [...rank.toString(SYLLABLES.length)].map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join('');
const wordsFrom = (rank, count = WORDS_OF_EACH) => Array.from({ length: count }, (_, n) => wordOfRank(rank + n));

/** Pages of about 100 words, whose frequencies fall as 1 / rank. Dates are in no order, so arrival is no help in sorting. */
function* pageBatches(count) {
  const random = seededRandom(20261225);
  const vocabulary = wordsFrom(0, VOCABULARY);
  const someWords = (length) => {
    const words = [];
    while (words.length < length) words.push(vocabulary[Math.floor(Math.exp(Math.log(VOCABULARY) * random()))]);
    return words.join(' ');
  };
  const empty = { indicators: [], dataClasses: [], credentialCount: 0, attachments: [], isUnderground: false };
  for (let first = 0; first < count; first += 10_000)
    yield Array.from({ length: Math.min(10_000, count - first) }, (_, index) => ({
      kind: 'page',
      identity: String(first + index),
      happenedAt: new Date(FIRST_DAY + Math.floor(random() * SPAN)),
      data: { ...empty, title: someWords(5), text: someWords(20 + Math.floor(random() * 150)) },
    }));
}

/** Through the product's own writer, past the masking, which these pages have no need of. */
async function load(sandbox, count, name) {
  await sandbox.createOrganisation('Satu', OWNER);
  await sandbox.run(['import', 'documents', sandbox.write('first.jsonl', '{"text":"first"}')]);
  await using context = await openContext(readSettings(sandbox.env));
  const { corpus } = context;
  const { id } = await datasets(corpus).findOne();
  const { time } = await timed(async () => {
    // MySQL builds a full-text index far faster at once than row by row.
    if (sandbox.env.DATABASE_URL) await corpus.execute(raw('ALTER TABLE record_text DROP INDEX terms'));
    for (const batch of pageBatches(count)) await writeCorpus(corpus, () => saveRecords(corpus, id, batch));
    if (sandbox.env.DATABASE_URL) await corpus.execute(raw('ALTER TABLE record_text ADD FULLTEXT (terms)'));
  });
  report(`Loading into ${name}`, `${whole(time / 1000)} s`);
}

/** For each sort of word: ripgrep's median when it prints the lines, and when it only counts them. */
async function baselines(folder, count) {
  const rg = findProgram('rg') ?? path.join(await condaPrefix('ripgrep'), 'bin', 'rg');
  const file = path.join(folder, 'pages.txt');
  for (const batch of pageBatches(count))
    appendFileSync(file, batch.map(({ data }) => ` ${data.title} ${data.text} \n`).join(''));
  report('Text', `${whole(count)} pages, ${whole(statSync(file).size / 1e6)} MB`);

  const run = (script, word) => timed(() => promisify(execFile)('sh', ['-c', script, rg, ` ${word} `, file]));
  const [totals, medians] = [new Map(), {}];
  await run('"$0" -F -c "$1" "$2" || true', 'warm');
  for (const [sort, rank] of Object.entries(RANKS)) {
    const [printing, counting] = [[], []];
    for (const word of [...wordsFrom(rank), ...wordsFrom(rank)]) {
      const { result, time } = await run('"$0" -F "$1" "$2" | wc -l', word);
      totals.set(word, Number(result.stdout));
      printing.push(time);
      counting.push((await run('"$0" -F -c "$1" "$2" || true', word)).time);
    }
    medians[sort] = percentile(printing, 0.5);
    const matches = percentile(
      wordsFrom(rank).map((word) => totals.get(word)),
      0.5,
    );
    report(
      `ripgrep, ${sort} word`,
      `${ms(medians[sort])} for ${whole(matches)} lines; ${ms(percentile(counting, 0.5))} only to count`,
    );
  }
  return { totals, medians };
}

async function measure(sandbox, name, { totals, medians }, { settings = {}, warmUp, rounds, hasTarget = true }) {
  const server = await sandbox.serve(['--only', 'api'], settings);
  const call = await signedIn(sandbox.origin, OWNER);
  const find = (query) => call(search, { segment: 'dark-web', type: 'all', query, consent: true });
  // With other words than those that are timed. The first search also sets the sort keys loading.
  report(`${name}, first search`, ms((await timed(() => find(wordOfRank(RANKS.middling + 50)))).time));
  await sleep(warmUp.pause);
  const logged = () => server.output.stderr;
  const earlier = logged().length;
  for (const word of warmUp.ranks.flatMap((rank) => wordsFrom(rank, warmUp.each))) await find(word);

  for (const [sort, rank] of Object.entries(RANKS)) {
    const times = [];
    for (let round = 0; round < rounds; round++)
      for (const word of wordsFrom(rank)) {
        const { result, time } = await timed(() => find(word));
        const dates = result.items.map(({ date }) => date);
        assert.deepEqual([result.total, dates], [totals.get(word), dates.toSorted().reverse()]);
        times.push(time);
      }
    const median = percentile(times, 0.5);
    report(`${name}, ${sort} word`, `${ms(median)}; the slowest ${ms(Math.max(...times))}`);
    if (hasTarget) judge(`${name}, ${sort} word, times as fast as ripgrep`, medians[sort] / median, { atLeast: 10 });
  }
  await server.stop();
  assert.doesNotMatch(logged().slice(earlier), /in place of OpenSearch/);
}

export async function benchText(count = 1_000_000, { engine = ENGINES.join() } = {}) {
  const engines = engine.split(',');
  await using embedded = await createSandbox({ DATABASE_URL: undefined });
  const baseline = await baselines(embedded.folder, count);
  const warmUp = { pause: Math.max(16_000, count / 100), ranks: [50_000, 300, 30], each: Math.ceil(count / 10_000) };

  if (engines.includes('sqlite') || engines.includes('opensearch')) await load(embedded, count, 'SQLite');
  if (engines.includes('sqlite')) await measure(embedded, 'FTS5', baseline, { warmUp, rounds: 5 });

  if (engines.includes('opensearch')) {
    await using openSearch = await startOpenSearch({ javaOptions: '-Xms1g -Xmx1g' });
    const settings = { OPENSEARCH_URL: openSearch.url };
    const { result, time } = await timed(() => embedded.run(['reindex'], settings));
    assert.equal(result.code, 0, result.stderr);
    report('ronda reindex', `${whole(time / 1000)} s`);
    // Java needs many searches before it has compiled them.
    await measure(embedded, 'OpenSearch', baseline, {
      settings,
      warmUp: { ...warmUp, each: 5 * warmUp.each },
      rounds: 5,
    });
  }

  if (engines.includes('mysql')) {
    const mysql = await startMysql(['--skip-log-bin', '--innodb-buffer-pool-size=2G', '--innodb-redo-log-capacity=1G']);
    try {
      await using sandbox = await createSandbox({ DATABASE_URL: await createEmptyDatabase(mysql.url) });
      await load(sandbox, count, 'MySQL');
      await measure(sandbox, 'MySQL', baseline, {
        warmUp: { ...warmUp, ranks: [50_000] },
        rounds: 1,
        hasTarget: false,
      });
    } finally {
      await mysql.teardown();
    }
  }
}
