import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'rolldown';
import { PROJECT, writeToDist } from './tree.ts';

/** What the API imports that needs an entry of `overrides`, which npm ignores in an installed package. */
export const HELD_PACKAGES = ['csurf'];

function licenceOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `## ${name} - ${version} (${license})\n\n${file ? readFileSync(path.join(folder, file), 'utf8') : ''}`;
}

/** Writes each as one file, with the versions of its dependencies that the checkout has. */
export async function bundleHeldPackages(): Promise<void> {
  const folders = new Set<string>();
  for (const name of HELD_PACKAGES) {
    // An old `depd` under csurf calls `eval`, which would put a warning in every install's output.
    const checks = { eval: false };
    const { output } = await build({ input: name, cwd: PROJECT, platform: 'node', write: false, checks });
    writeToDist(`held/${name}.js`, output[0].code);
    for (const id of output[0].moduleIds) {
      const folder = /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(id)?.[0];
      if (folder) folders.add(folder);
    }
  }
  writeToDist('held/licenses.md', [...folders].sort().map(licenceOf).join('\n'));
}
