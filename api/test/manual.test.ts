import { existsSync, globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readMessages } from '#platform/i18n.ts';
import { sources } from '#sources/registry.ts';

const read = (file) => readFileSync(file, 'utf8');
const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const proseOf = (file) => read(file).replace(/^ *```[\s\S]*?^ *```/gm, '');
const linksOf = (file) => captured(proseOf(file), /\]\((?!https?:)([^)]+)\)/g);

const pages = globSync(['*.md', 'docs/*.md']);
const manual = pages.map(read).join('\n');

/** As GitHub makes them. */
const anchorsOf = (file) =>
  captured(proseOf(file), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(page, link) {
  const [file, anchor] = link.split('#');
  const target = file ? path.join(path.dirname(page), file) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

/** Fails on an empty list too, so that a pattern which has stopped matching is noticed. */
function expectEach(items, holds) {
  expect(items).not.toEqual([]);
  expect(items.filter((item) => !holds(item))).toEqual([]);
}

test('every link and anchor resolves, and the index has every page', () => {
  expectEach(
    pages.flatMap((page) => linksOf(page).map((link) => ({ page, link }))),
    ({ page, link }) => resolves(page, link),
  );
  const listed = ['README.md', ...linksOf('docs/README.md')];
  expectEach(globSync('*.md', { cwd: 'docs' }), (page) => listed.includes(page));
});

test('every setting is documented', () => {
  const documented = captured(read('docs/settings.md'), /`(\w+)`/g);
  const variables = captured(read('api/src/platform/config/settings.ts'), /^ {2}([A-Z][A-Z\d_]+): /gm);
  expectEach(variables, (name) => documented.includes(name));
});

test('every command and flag is documented, and no example uses another', () => {
  const program = read('api/src/cli/main.ts');
  const [commands, flags] = [captured(program, /\.command\('(\w+)'/g), captured(program, /[oO]ption\(\s*'(--[\w-]+)/g)];
  const documented = captured(proseOf('docs/commands.md'), /`([^`]+)`/g).flatMap((code) => code.split(/[^\w-]+/));
  expectEach([...commands, ...flags], (word) => documented.includes(word));

  const examples = captured(
    manual.replaceAll('\\\n', ''),
    /(?:^ *|`|npx |bin\/|[|=]\S* )ronda(?:\.mjs)? ([a-z][^`#|\n]*)/gm,
  );
  expectEach(examples, (example) => commands.includes(example.split(' ')[0]));
  expectEach(captured(examples.join(' '), / (--[\w-]+)/g), (flag) => flags.includes(flag));
});

test('the formats and scripts that the manual names exist', () => {
  const feeds = captured(read('docs/sources.md'), /^\| `([\w-]+)`/gm);
  const formats = [...feeds, ...captured(manual, /ronda import ([a-z][\w-]*)/g)];
  expectEach(formats, (format) => sources.some(({ id }) => id === format));

  const { scripts } = JSON.parse(read('package.json'));
  expectEach(captured(manual, /npm run ([\w:]+)/g), (name) => name in scripts);
});

test.each([
  ['en', 'docs/*-guide.md'],
  ['id', 'docs/*-guide.id.md'],
])('what the guides in %s put in bold is on a screen', (locale, guides) => {
  const textsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value).flatMap(textsIn));
  const labels = new Set(textsIn(readMessages(locale)));
  const bold = globSync(guides).flatMap((guide) => captured(proseOf(guide), /\*\*([^*]+)\*\*/g));
  expectEach(
    bold.flatMap((words) => words.replace(/\s+/g, ' ').split(' → ')),
    (label) => labels.has(label),
  );
});
