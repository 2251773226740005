import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const KEYED =
  /\.(seal|blindDigest|blindIndex|lasting|lastingDigest|keyFor)\(|\b(loginHashOf|secretHashOf|credentialFingerprintOf)\(/g;
/** A stored hash can be copied to somewhere that a rotation does not look, so a file that handles one counts once. */
const usesIn = (source) => (source.match(KEYED)?.length ?? 0) + Number(/\bsecretHash\b/.test(source));

// Each file that makes something with the secret key, with how many times it does. When this fails, decide what a
// rotation must do about the new use, do it in core/rotation, and only then change the list.
const uses = {
  'sealed in a column of bytes, which the rotation finds in the schema': {
    'core/access/two-factor.ts': 1,
    'core/delivery/channels.ts': 1,
    'core/delivery/deliveries.ts': 1,
    'core/erasure/sealed-mentions.ts': 1,
    'core/ingest/batch.ts': 1,
    'core/ingest/configure-service.ts': 1,
    'features/checker/preferences.ts': 1,
    'features/reports/issue.ts': 1,
    'features/single-sign-on/settings-routes.ts': 1,
    'features/sources/feed-routes.ts': 1,
    'platform/cluster/shared-files.ts': 1,
    'platform/mail/outbox.ts': 1,
  },
  "among the installation's values, and named in SEALED_SETTINGS or written by the rotation": {
    'platform/mail/mail-server.ts': 1,
    'platform/store.ts': 2,
  },
  'made anew from the value, which is kept': {
    'core/intel/credential-writer.ts': 1,
    'core/intel/credential.ts': 8,
    'features/checker/preferences.ts': 1,
  },
  'lasting, and named in lastingColumns': {
    'core/access/two-factor.ts': 1,
    'core/erasure/erased-addresses.ts': 1,
    'core/quota/paid-action.ts': 1,
    'core/watches/credentials/candidates.ts': 3,
    'features/checker/preferences.ts': 1,
  },
  'a name made with the original key': {
    'core/search-index/build.ts': 1,
    'features/hibp/breach-model.ts': 1,
  },
  'only looked up or passed on': {
    'core/erasure/erase.ts': 1,
    'core/erasure/sealed-mentions.ts': 1,
    'core/intel/credential-reader.ts': 1,
    'core/intel/credential-writer.ts': 1,
    'core/intel/packed-credentials.ts': 1,
    'core/watches/credentials/outsiders.ts': 1,
    'features/checker/exposures.ts': 1,
    'features/hibp/subjects.ts': 1,
    'features/search/credentials/query.ts': 2,
  },
  'short-lived, a link or a backup: docs/backup.md says what becomes of it': {
    'features/breach-alert/owners.ts': 1,
    'features/checker/links.ts': 2,
    'features/setup/setup-link.ts': 1,
    'features/single-sign-on/attempt.ts': 1,
    'http/bot-check.ts': 2,
    'http/session.ts': 1,
    'platform/backup/archive.ts': 1,
    'platform/backup/uploads.ts': 1,
    'platform/cluster/counters.ts': 1,
    'platform/cluster/leases.ts': 1,
  },
};

test('every use of the secret key is one that a rotation deals with', () => {
  const found = globSync('**/*.ts', { cwd: 'api/src' })
    .filter((file) => !/\.test\.ts$|^core\/rotation\/|^platform\/crypto\//.test(file))
    .map((file) => [file, usesIn(readFileSync(`api/src/${file}`, 'utf8'))])
    .filter(([, count]) => count);
  const listed = {};
  for (const [file, count] of Object.values(uses).flatMap(Object.entries)) listed[file] = (listed[file] ?? 0) + count;
  expect(Object.fromEntries(found)).toEqual(listed);
});
