import { ExplainedError } from '#platform/errors.ts';
import { SpreadsheetError } from '#platform/spreadsheets/error.ts';

export const SMALL = 32_000;
/** Four times the input may take four times as long. A quadratic pattern takes sixteen. */
const [GROWTH, WORST_RATIO] = [4, 9];
/** Milliseconds of processor time under which a ratio is noise. */
const NOTICEABLE = 25;
/** Too slow whether it grows or not, in milliseconds for a small input. */
const SLOWEST = 1000;
const MOST_MEGABYTES = 256;

/** Processor time, so that a busy machine gives the same verdict. */
async function attempt({ run }, input) {
  const start = process.threadCpuUsage();
  const peak = process.resourceUsage().maxRSS;
  let crash;
  try {
    await run(input);
  } catch (error) {
    if (!(error instanceof ExplainedError || error instanceof SpreadsheetError)) crash = error;
  }
  const { user, system } = process.threadCpuUsage(start);
  return { crash, took: (user + system) / 1000, grewBy: (process.resourceUsage().maxRSS - peak) / 1024 };
}

/** `inputOf` makes the input for a size. Resolves to what is wrong and the size that shows it, or to nothing. */
export async function judge(target, inputOf, canGrow) {
  let [size, earlier] = [SMALL, undefined];
  for (;;) {
    const { crash, took, grewBy } = await attempt(target, inputOf(size));
    if (crash) return { size, problem: `crash: ${String(crash.stack).split('\n', 2).join(' ').replace(/\s+/g, ' ')}` };
    if (grewBy > MOST_MEGABYTES) return { size, problem: `memory: over ${MOST_MEGABYTES} MB` };
    if (!earlier && took > SLOWEST) return { size, problem: `slow: ${Math.round(took)} ms` };
    if (earlier && took > earlier * WORST_RATIO && took > 20 * NOTICEABLE)
      return {
        size,
        problem: `slow: ${Math.round(earlier)} ms, then ${Math.round(took)} ms for ${GROWTH} times the input`,
      };
    if (!canGrow || took < NOTICEABLE || size > GROWTH * SMALL || (earlier && took < earlier * (GROWTH + 1)))
      return undefined;
    [size, earlier] = [size * GROWTH, took];
  }
}
