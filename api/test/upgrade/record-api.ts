// Makes today's API the baseline, unless it breaks the one before.
import { currentShape, readBaseline, writeBaseline } from './api-baseline.ts';
import { breaksBetween } from './api-breaks.ts';

const [before, after] = [readBaseline(), await currentShape()];
const breaks = breaksBetween(before, after);
if (breaks.length > 0) {
  process.stderr.write(`${breaks.join('\n')}\nThe baseline is unchanged.\n`);
  process.exit(1);
}
writeBaseline(after);
process.stdout.write(
  `The baseline has ${Object.keys(after).length} operations; it had ${Object.keys(before).length}\n`,
);
process.exit();
