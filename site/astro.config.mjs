import node from '@astrojs/node';
import react from '@astrojs/react';
import { defineConfig, passthroughImageService } from 'astro/config';
import astroI18next from 'astro-i18next';
import { buildManifest } from './src/features/shell/build-manifest.ts';

/** astro-i18next uses @proload only to read its configuration, and it would bring a compiler into the server. */
const withoutConfigLoader = {
  name: 'without-config-loader',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'ssr',
  resolveId: { filter: { id: /^@proload\// }, handler: (id) => `\0${id}` },
  load: { filter: { id: /^\0@proload\// }, handler: () => 'export default {}' },
};

/** What public islands share with the others. They would load all of `common` for any of it that is not listed. */
const BASICS = [
  /\b(Badge|Button|Form|Notice|Section)\.tsx$/,
  /\b(small-translator|locales|endpoint|defang)\.ts$/,
  /\bicons.(check|search|shield-check)\./,
  /\breact(-dom)?.index|preload-helper/,
];

/** Left alone, a screen's script comes in some ninety files, which compress badly and wait for each other. */
const sharedChunks = [
  { name: 'basics', priority: 1, test: (id) => BASICS.some((pattern) => pattern.test(id)) },
  { name: 'common', minShareCount: 10 },
];

export default defineConfig({
  output: 'server',
  adapter: node({ mode: 'middleware' }),
  integrations: [react(), astroI18next(), buildManifest()],
  cacheDir: './.astro/cache',
  // Sessions are the API's.
  session: false,
  // No page resizes pictures, and the default service would need a native library at run time.
  image: { service: passthroughImageService() },
  // The highlighter writes inline styles, which the policy below forbids.
  markdown: { syntaxHighlight: false },
  security: {
    csp: {
      directives: [
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
      ],
      // Ark UI positions its parts with style attributes.
      styleDirective: { resources: [{ resource: "'unsafe-inline'", kind: 'attribute' }] },
    },
  },
  vite: {
    cacheDir: '.astro/vite',
    // A small font or script inlined as a data URL would be blocked by the policy.
    build: { assetsInlineLimit: 0, license: { fileName: 'licenses.md' } },
    // The server's build carries its libraries, so that an installation needs neither them nor Astro's tools.
    environments: {
      ssr: { resolve: { noExternal: true } },
      client: { build: { rolldownOptions: { output: { codeSplitting: { groups: sharedChunks } } } } },
    },
    plugins: [withoutConfigLoader],
  },
});
