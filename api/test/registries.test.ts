import { globSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { watchKinds } from '#core/watches/load-kinds.ts';
import { findingKinds, reasonCodes } from '#shared/catalog/findings.ts';
import { watchCatalog } from '#shared/catalog/watches.ts';
import { formatsFilling, sources } from '#sources/registry.ts';

const foldersWith = (pattern) =>
  globSync(pattern)
    .map((file) => path.basename(path.dirname(file)))
    .sort();

test("each source's folder is named for it, and has its line in the registry", () => {
  expect(sources.map(({ id }) => id).sort()).toEqual(foldersWith('api/src/sources/*/source.ts'));
});

test("each watch's folder has its line in the catalogue", () => {
  expect(Object.keys(watchCatalog).sort()).toEqual(foldersWith('api/src/core/watches/*/watch.ts'));
});

test.each([
  ['watch', watchKinds.map(({ name }) => name)],
  ['kind of finding', findingKinds],
  ['reason', reasonCodes],
])('no %s has the name of another', (_what, names) => expect(names).toEqual([...new Set(names)]));

test('a list of indicators fills its own feed, and a general format fills both', () => {
  const among = (feed) => ['urlhaus', 'openphish', 'misp', 'kev'].filter((id) => formatsFilling(feed).includes(id));
  expect([among('malware'), among('phishing')]).toEqual([
    ['urlhaus', 'misp'],
    ['openphish', 'misp'],
  ]);
});
