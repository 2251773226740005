// The publishers' real files, which are not in the repository. RONDA_SAMPLES_DIR names their folder.
import path from 'node:path';
import { expect, test } from 'vitest';
import { importFiles } from '#core/ingest/import-run.ts';
import { sources } from '#sources/registry.ts';
import { startInstallation } from '../installation.ts';

test.each([
  { format: 'urlhaus', name: 'urlhaus/recent.csv', added: 19_657 },
  { format: 'threatfox', name: 'threatfox/recent.csv', added: 1756 },
  { format: 'threatfox', name: 'threatfox/recent.json', added: 4466 },
  { format: 'threatfox', name: 'threatfox/api-get_iocs.json', added: 271 },
  { format: 'malwarebazaar', name: 'malwarebazaar/recent.csv', added: 8 },
  { format: 'malwarebazaar', name: 'malwarebazaar/sha256_recent.txt', added: 740 },
  { format: 'feodo', name: 'feodo/ipblocklist.csv', added: 28 },
  { format: 'feodo', name: 'feodo/ipblocklist-one-entry.csv', added: 1 },
  { format: 'feodo', name: 'feodo/ipblocklist.json', added: 5 },
  // Two links differ only in a token, which is masked.
  { format: 'openphish', name: 'phishing/openphish/feed.txt', added: 299, duplicate: 1 },
  { format: 'phishtank', name: 'phishing/phishtank/online-valid.csv', added: 12_108 },
  { format: 'phishtank', name: 'phishing/phishtank/online-valid.json', added: 3 },
  // Two names come twice, and one line is a piece of a URL.
  { format: 'phishing-database', name: 'phishing/phishing-database', added: 21_287, duplicate: 2, rejected: 1 },
  { format: 'misp', name: 'misp/feed', added: 1438 },
  { format: 'misp', name: 'misp/feed/manifest.json', added: 1438 },
  // Three antivirus names and a link to the report.
  { format: 'misp', name: 'misp/export/misp-turla-crutch-event.json', added: 16, rejected: 4 },
  // The values in the patterns of its 25 indicators, one of which is no domain.
  { format: 'stix', name: 'stix/examples/poisonivy.json', added: 66, rejected: 1 },
  { format: 'stix', name: 'stix/examples/indicator-to-campaign-relationship.json', added: 1 },
  { format: 'rss', name: 'rss/bleepingcomputer.xml', added: 12 },
  { format: 'rss', name: 'rss/cybersecurity-advisories.xml', added: 10 },
  { format: 'rss', name: 'rss/crowdstrike.xml', added: 10 },
  { format: 'rss', name: 'rss/security-blog.atom.xml', added: 25 },
  { format: 'rss', name: 'rss/debian.rdf.xml', added: 1 },
])('$name imports whole, and again changes nothing', async ({ format, name, added, duplicate = 0, rejected = 0 }) => {
  await using ronda = await startInstallation();
  const file = { path: path.resolve(process.env.RONDA_SAMPLES_DIR ?? '', name), label: name };
  const run = () =>
    importFiles(
      ronda.context,
      sources.find(({ id }) => id === format),
      [file],
    );
  const counts = { read: added + duplicate + rejected, added, updated: 0, duplicate, rejected };
  expect(await run()).toEqual({ counts, failures: [] });
  expect((await run()).counts).toEqual({ ...counts, added: 0, duplicate: added + duplicate });
});
