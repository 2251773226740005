// npm run bench [-- NAME [SIZE] [--engine LIST] [--only LIST]]. Each figure stands beside a baseline from the same run.
// A missed target is printed as such, and fails nothing.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { benchCompanies } from './companies.ts';
import { benchCredentials } from './credentials.ts';
import { benchCves } from './cves.ts';
import { report, reportVerdicts } from './measure.ts';
import { benchText } from './text.ts';
import { benchWatches } from './watches.ts';

const benchmarks = {
  credentials: benchCredentials,
  cves: benchCves,
  watches: benchWatches,
  companies: benchCompanies,
  text: benchText,
};
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { engine: { type: 'string' }, only: { type: 'string' } },
});
const [name, size] = positionals;
if (name && !benchmarks[name]) throw new Error(`the benchmarks are ${Object.keys(benchmarks).join(', ')}`);
if (size && !/^[1-9]\d*$/.test(size)) throw new Error(`the size must be a whole number, not ${size}`);

report('Machine', `${cpus().length} cores, ${cpus()[0].model}, Node ${process.versions.node}`);
for (const each of name ? [name] : Object.keys(benchmarks)) await benchmarks[each](size && Number(size), values);
reportVerdicts();
