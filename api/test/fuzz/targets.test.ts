import { expect, test } from 'vitest';
import { ExplainedError } from '#platform/errors.ts';
import { judge } from './judge.ts';
import { inputFor, unchanged } from './mutate.ts';
import { targets } from './targets.ts';

test.each(Object.entries(targets))('the fuzzer starts from samples that %s reads', async (_name, { samples, run }) => {
  expect(samples.length).toBeGreaterThan(0);
  for (const sample of samples) expect(await run(unchanged(sample)), unchanged(sample).toString()).not.toBe(0);
});

test('a case is the same each time, and unlike the next', () => {
  const [one, again, next] = [1, 1, 2].map((number) => inputFor(targets.html, 'seed', number, 100));
  expect([one.equals(again), one.equals(next)]).toEqual([true, false]);
});

test('a refusal is no problem, and any other failure is', async () => {
  const verdictOn = (error) => judge({ run: () => Promise.reject(error) }, () => '', false);
  expect(await verdictOn(new ExplainedError('cut off'))).toBeUndefined();
  expect((await verdictOn(new RangeError('stack'))).problem).toContain('crash: RangeError');
});
