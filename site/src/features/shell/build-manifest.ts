import { createHash } from 'node:crypto';
import { globSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import { MESSAGE_FOLDERS } from '#shared/catalog/messages.ts';

const SOURCES = ['package-lock.json', '{site/src,site/public,shared,content}/**', `${MESSAGE_FOLDERS}/*/*`];

/** From the sources, so that nodes that each build the same release agree on it. */
function buildIdOf(project: string): string {
  const hash = createHash('sha256');
  const paths = globSync(SOURCES, { cwd: project }).map((path) => join(project, path));
  for (const path of paths.sort()) if (statSync(path).isFile()) hash.update(readFileSync(path));
  return hash.digest('hex').slice(0, 20);
}

/** Writes `builds/latest.json` and `builds/meta/{id}.json`, and tells the pages their build's id. */
export function buildManifest(): AstroIntegration {
  let id = '';
  return {
    name: 'build-manifest',
    hooks: {
      'astro:config:setup': ({ config, updateConfig }) => {
        id = buildIdOf(fileURLToPath(new URL('..', config.root)));
        updateConfig({ vite: { define: { 'import.meta.env.BUILD_ID': JSON.stringify(id) } } });
      },
      'astro:build:done': ({ dir, pages }) => {
        const build = { id, timestamp: Date.now() };
        const prerendered = pages.map(({ pathname }) => `/${pathname.replace(/\/$/, '')}`).sort();
        mkdirSync(new URL('builds/meta/', dir), { recursive: true });
        writeFileSync(new URL('builds/latest.json', dir), JSON.stringify(build));
        writeFileSync(new URL(`builds/meta/${id}.json`, dir), JSON.stringify({ ...build, prerendered }));
      },
    },
  };
}
