// Writes `dist`: the API as JavaScript, because Node does not strip types under node_modules, and the built site.
import { readFileSync, rmSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };
import { bundleHeldPackages, HELD_PACKAGES } from './held-packages.ts';
import { DIST, filesUnder, PROJECT, writeToDist } from './tree.ts';

/** In an import, or in the URL of a thread's script. */
const PATH_OF_A_MODULE = /(['"`])((?:\.\.?\/|#)[^'"`\s]*)\.ts\1/g;

const read = (file: string): Buffer => readFileSync(path.join(PROJECT, file));

/** Types become spaces, so the lines and columns of a stack trace are those of the source. */
function toJavaScript(source: string): string {
  const code = stripTypeScriptTypes(source).replace(PATH_OF_A_MODULE, '$1$2.js$1');
  return HELD_PACKAGES.reduce((text, name) => text.replaceAll(`from '${name}'`, `from '#held/${name}.js'`), code);
}

/** Astro names modules and folders by absolute path, but only compares them, or takes the way from one to another. */
function withoutBuildFolder(code: string): string {
  const forms = [PROJECT.replaceAll(path.sep, '/'), pathToFileURL(PROJECT).pathname];
  return forms
    .flatMap((form) => ['site', 'shared', 'content', 'node_modules'].map((folder) => ({ form, folder })))
    .reduce((text, { form, folder }) => text.replaceAll(`${form}/${folder}/`, `/ronda/${folder}/`), code);
}

rmSync(DIST, { recursive: true, force: true });

for (const file of ['api/src', 'shared', 'content'].flatMap(filesUnder)) {
  if (/\.(test|fixture|d)\.ts$/.test(file)) continue;
  if (file.endsWith('.ts')) writeToDist(file.replace(/ts$/, 'js'), toJavaScript(read(file).toString()));
  else writeToDist(file, read(file));
}

for (const file of filesUnder('site/dist')) {
  writeToDist(file, file.endsWith('.mjs') ? withoutBuildFolder(read(file).toString()) : read(file));
}

await bundleHeldPackages();

const { version, description, type, imports } = manifest;
const scope = { version, description, type, imports: { ...imports, '#held/*': './held/*' } };
writeToDist('package.json', `${JSON.stringify(scope, null, 2)}\n`);
