// npm run fuzz -- [--seed 1] [--seconds 3] [--from 0] [target...]

import { fork } from 'node:child_process';
import { on } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { inputFor } from './mutate.ts';
import { targets } from './targets.ts';

const FOLDER = 'test-results/fuzz';
/** The same heap as the thread that reads imports. */
const HEAP = '--max-old-space-size=256';
const PATIENCE_SECONDS = 60;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    seconds: { type: 'string', default: '3' },
    from: { type: 'string', default: '0' },
  },
});
const names = positionals.length > 0 ? positionals : Object.keys(targets);
if (!names.every((name) => name in targets)) throw new Error(`the targets are: ${Object.keys(targets).join(', ')}`);

mkdirSync(FOLDER, { recursive: true });
const progressFile = path.join(FOLDER, `.progress-${process.pid}`);
writeFileSync(progressFile, Buffer.alloc(8));
const print = (line) => process.stdout.write(`${line}\n`);
let runner;

function progress() {
  const bytes = readFileSync(progressFile);
  return { number: bytes.readInt32LE(0), size: bytes.readInt32LE(4) };
}

async function* problemsOf(name) {
  runner ??= fork(new URL('runner.ts', import.meta.url), [progressFile], {
    execArgv: [HEAP],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  let [seen, cause] = ['', 'died: out of memory, or a failure that nothing caught'];
  const watch = setInterval(() => {
    const now = JSON.stringify(progress());
    if (now === seen && runner.kill('SIGKILL')) cause = `hang: over ${PATIENCE_SECONDS} s`;
    seen = now;
  }, PATIENCE_SECONDS * 1000);
  runner.send({ name, seed: values.seed, from: Number(values.from), milliseconds: values.seconds * 1000 });
  try {
    for await (const [message] of on(runner, 'message', { close: ['exit'] })) {
      if (message === 'done') return;
      yield message;
    }
    runner = undefined;
    yield { ...progress(), problem: cause };
  } finally {
    clearInterval(watch);
  }
}

let [cases, problems] = [0, 0];
for (const name of names) {
  const told = new Set();
  for await (const { number, size, problem } of problemsOf(name)) {
    if (told.has(problem)) continue;
    told.add(problem);
    const file = path.join(FOLDER, `${name.replaceAll(' ', '-')}-${values.seed}-${number}`);
    writeFileSync(file, inputFor(targets[name], `${values.seed} ${name}`, number, size));
    print(`${file}: ${problem}`);
  }
  const count = progress().number + 1 - Number(values.from);
  print(`${name}: ${count} cases`);
  [cases, problems] = [cases + count, problems + told.size];
}
print(`${cases} cases, ${problems} problems`);
runner?.kill();
rmSync(progressFile);
process.exitCode = problems > 0 ? 1 : 0;
