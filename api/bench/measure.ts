export const report = (name, text) => process.stdout.write(`${`${name} `.padEnd(34)}${text}\n`);
export const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];
export const ms = (time) => `${time.toFixed(1)} ms`;
export const whole = (number) => Math.round(number).toLocaleString('en');

const verdicts = [];

/** Prints a figure beside its target, which is one of `atLeast`, `atMost` and `under`. */
export function judge(name, value, { atLeast, atMost, under, unit = '' }) {
  const isMet = atLeast ? value >= atLeast : atMost ? value <= atMost : value < under;
  const target = atLeast ? `at least ${atLeast}` : atMost ? `at most ${atMost}` : `under ${under}`;
  const figure = `${Number(value.toPrecision(3))}${unit}`;
  verdicts.push(isMet);
  process.stdout.write(
    `  ${name.padEnd(56)}${figure.padStart(8)}  ${`${target}${unit}`.padEnd(16)}${isMet ? 'met' : 'MISSED'}\n`,
  );
}

export function reportVerdicts() {
  if (verdicts.length > 0) report('Targets', `${verdicts.filter(Boolean).length} of ${verdicts.length} met`);
}

export async function timed(work) {
  const startedAt = performance.now();
  const result = await work();
  return { result, time: performance.now() - startedAt };
}

export async function timesOf(inputs, work) {
  const times = [];
  for (const input of inputs) times.push((await timed(() => work(input))).time);
  return times;
}

/** Runs `ronda import`, and resolves to how many rows it added and its peak memory in MB. */
export async function measuredImport(sandbox, format, file) {
  const NODE_OPTIONS = `--import=${import.meta.resolve('./peak-memory.ts')}`;
  const { code, stdout, stderr } = await sandbox.run(['import', format, file, '--json'], { NODE_OPTIONS });
  if (code !== 0) throw new Error(stderr);
  return { added: JSON.parse(stdout).added, peak: Math.round(/peak kB: (\d+)/.exec(stderr)[1] / 1024) };
}
