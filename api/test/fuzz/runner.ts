// Runs cases in a process of its own, because a large enough allocation ends more than its thread.
import { on } from 'node:events';
import { openSync, writeSync } from 'node:fs';
import { judge } from './judge.ts';
import { inputFor, isPumped } from './mutate.ts';
import { targets } from './targets.ts';

/** Holds the case and the size being run. A message might not get out before a case hangs. */
const progress = openSync(process.argv[2], 'r+');
const send = (message) => new Promise((resolve) => process.send(message, resolve));

for await (const [{ name, seed, from, milliseconds }] of on(process, 'message')) {
  const start = process.threadCpuUsage();
  for (let number = from; process.threadCpuUsage(start).user < milliseconds * 1000; number++) {
    const inputOf = (size) => {
      writeSync(progress, Int32Array.of(number, size), 0, 8, 0);
      return inputFor(targets[name], `${seed} ${name}`, number, size);
    };
    const found = await judge(targets[name], inputOf, isPumped(number));
    if (found) await send({ number, ...found });
  }
  await send('done');
}
