export const report = (name, text) => process.stdout.write(`${name.padEnd(34)}${text}\n`);
export const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)];
export const ms = (time) => `${time.toFixed(1)} ms`;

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
  const { stdout, stderr } = await sandbox.run(['import', format, file, '--json'], { NODE_OPTIONS });
  return { added: JSON.parse(stdout).added, peak: Math.round(/peak kB: (\d+)/.exec(stderr)[1] / 1024) };
}
