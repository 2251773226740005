import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('../..', import.meta.url));
const common = { root, testTimeout: 60_000, hookTimeout: 60_000, setupFiles: ['api/test/seed.ts'] };

export default defineConfig({
  root,
  test: {
    maxWorkers: 2,
    // Not UTC, so that a time read in the server's zone shows.
    env: { TZ: 'Asia/Jakarta' },
    projects: [
      {
        test: {
          ...common,
          name: 'default',
          include: ['{api,shared,site/src}/**/*.test.ts'],
          exclude: ['api/test/samples/**'],
        },
      },
      {
        test: { ...common, name: 'mysql', include: ['api/**/*.db.test.ts'], globalSetup: ['api/test/mysql-server.ts'] },
      },
      { test: { ...common, name: 'samples', include: ['api/test/samples/*.test.ts'] } },
    ],
  },
});
