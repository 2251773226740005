import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const PASSES_OVER = /\b(test|describe|it)(\.\w+)*\.(skip|skipIf|runIf|todo|fixme|fails|only)\b|\(\{ skip \}\) =>/;

test('no test can pass itself over: one that cannot run must fail', () => {
  const files = globSync('{api,shared,site/src,site/e2e}/**/*.{test,spec}.ts');
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => PASSES_OVER.test(readFileSync(file, 'utf8')))).toEqual([]);
});
