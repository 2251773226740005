import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('../..', import.meta.url));
const common = {
  root,
  // Only for a test that hangs: on a busy machine a sound one can take ten times as long as usual.
  testTimeout: 180_000,
  hookTimeout: 180_000,
  globalSetup: ['api/test/scratch.ts'],
  setupFiles: ['api/test/seed.ts', 'api/test/tidy.ts'],
  // A worker loads the API once for all its files, and as Node does in production, not through Vite.
  isolate: false,
  server: { deps: { external: [/\/(api\/src|shared)\/(?!.*\.(test\.ts|json)$)/] } },
};

export default defineConfig({
  root,
  test: {
    // One more than a small machine's cores, because some tests only wait for a job to be picked up.
    maxWorkers: 3,
    // Not UTC, so that a time read in the server's zone shows.
    env: { TZ: 'Asia/Jakarta' },
    projects: [
      {
        test: {
          ...common,
          name: 'default',
          include: ['{api,shared,site/src}/**/*.test.ts'],
          exclude: ['api/test/{samples,package}/**', '**/*.mysql.test.ts'],
        },
      },
      {
        test: {
          ...common,
          name: 'mysql',
          include: ['api/**/*.{db,mysql}.test.ts'],
          globalSetup: [...common.globalSetup, 'api/test/mysql-server.ts'],
        },
      },
      { test: { ...common, name: 'samples', include: ['api/test/samples/*.test.ts'] } },
      { test: { ...common, name: 'package', include: ['api/test/package/*.test.ts'], hookTimeout: 600_000 } },
    ],
  },
});
