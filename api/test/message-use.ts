// Reads the source as text, to tell which messages it asks for.
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ZodEnum, ZodType } from 'zod';

export const sourceFiles = globSync('{api/src,shared,site/src}/**/*.{ts,tsx,astro}')
  .filter((file) => !/\.(test|fixture)\./.test(file))
  .map((file) => ({ file, text: readFileSync(file, 'utf8').replace(/^\s*(\/\/|\/?\*).*$/gm, '') }));

/** The first group of each match, in the files whose path matches `where`. */
export const captured = (pattern, where = /./) =>
  sourceFiles
    .filter(({ file }) => where.test(file))
    .flatMap(({ text }) => [...text.matchAll(pattern)].map((match) => match[1]));

/** The keys that are built from a value, with * for each value: `findings.status.*`. */
export const keyPatterns = (firstParts) => [
  ...new Set(
    captured(/`(\w+\.(?:[\w.-]|\$\{[^`]*?\})*)`/g)
      .map((template) => template.replace(/\$\{.*?\}/g, '*'))
      .filter((pattern) => pattern.includes('*') && firstParts.includes(pattern.split('.')[0])),
  ),
];

/** Every list of choices in the catalogues and in the contract's schemas. */
export async function loadChoices() {
  const choices = [];
  const seen = new Set();
  function visit(value) {
    if (typeof value !== 'object' || value === null || seen.has(value)) return;
    seen.add(value);
    if (value instanceof ZodEnum) choices.push(value.options);
    else if (value instanceof ZodType) visit(value.def);
    else if (Array.isArray(value) && value.every((item) => typeof item === 'string')) choices.push(value);
    else Object.values(value).forEach(visit);
  }
  const files = globSync('shared/{catalog,contract}/*.ts').filter((file) => !file.includes('.test.'));
  for (const file of files) visit(await import(path.resolve(file)));
  return choices;
}
