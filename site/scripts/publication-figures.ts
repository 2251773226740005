// Computes the figures of the analyses from their publishers' files. See docs/public-site.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { breachFigures } from './figures/breaches.ts';
import { kevFigures } from './figures/kev.ts';
import { ransomwareFigures } from './figures/ransomware.ts';

const analyses = { kev: kevFigures, ransomware: ransomwareFigures, breaches: breachFigures };
const file = { type: 'string' } as const;
const { values: paths } = parseArgs({ options: { kev: file, ransomware: file, breaches: file } });
if (Object.keys(paths).length === 0) throw new Error('name a file with --kev, --ransomware or --breaches');

for (const [name, path] of Object.entries(paths)) {
  const figures = analyses[name as keyof typeof analyses](JSON.parse(readFileSync(path, 'utf8')));
  const target = new URL(`../../content/publications/figures/${name}.json`, import.meta.url);
  writeFileSync(target, `${JSON.stringify(figures, null, 2)}\n`);
}
