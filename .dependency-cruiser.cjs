const forbid = (name, from, to) => ({ name, severity: 'error', from, to });
const under = (...folders) => `^api/src/(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('resolvable', {}, { couldNotResolve: true, pathNot: '^astro:' }),
    forbid(
      'platform-is-the-bottom',
      { path: under('platform') },
      { path: under('core', 'sources', 'http', 'features', 'cli') },
    ),
    forbid('core-knows-only-platform', { path: under('core') }, { path: under('sources', 'http', 'features', 'cli') }),
    forbid('sources-know-no-feature', { path: under('sources') }, { path: under('http', 'features', 'cli') }),
    forbid('http-knows-no-feature', { path: under('http') }, { path: under('sources', 'features', 'cli') }),
    forbid('features-know-no-command', { path: under('features') }, { path: under('cli') }),
    forbid(
      'features-stand-apart',
      { path: '^(api|site)/src/features/([^/]+)/' },
      { path: '^$1/src/features/', pathNot: '^$1/src/features/$2/' },
    ),
    forbid('site-basics-know-no-feature', { path: '^site/src/(lib|ui)/' }, { path: '^site/src/features/' }),
    forbid('site-knows-no-api', { path: '^site/' }, { path: '^api/' }),
    forbid('api-knows-no-site', { path: '^api/' }, { path: '^site/' }),
    forbid('shared-knows-neither', { path: '^shared/' }, { path: '^(api|site)/' }),
    forbid('shared-runs-in-a-browser', { path: '^shared/' }, { dependencyTypes: ['core'] }),
    forbid(
      'only-net-connects',
      // The server listens with node:http, and the settings check addresses with node:net.
      { path: '^api/src/', pathNot: ['^api/src/platform/(net|config)/', '^api/src/cli/serve\\.ts$'] },
      {
        path: [
          '^(node:)?(net|tls|dns|dgram|https?|http2)(/|$)',
          '^node_modules/(undici|nodemailer|@opensearch-project/opensearch)/',
        ],
      },
    ),
    forbid(
      'only-db-knows-the-dialect',
      { path: '^api/src/', pathNot: '^api/src/platform/db/' },
      { path: ['^(node:)?sqlite$', '^node_modules/mysql2/', '^api/src/platform/db/(mysql|sqlite)'] },
    ),
    forbid(
      'installed-package-has-it',
      { path: '^(api/src|shared)/' },
      // The package carries its own csurf: see api/build/held-packages.ts.
      {
        dependencyTypes: ['npm-dev', 'npm-no-pkg'],
        dependencyTypesNot: ['type-only'],
        pathNot: '^node_modules/csurf/',
      },
    ),
    forbid('launcher-has-no-packages', { path: '^api/bin/' }, { path: '^node_modules/', dynamic: false }),
  ],
  options: {
    exclude: ['\\.(test|fixture)\\.ts$', '^api/(test|bench|build)/'],
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
