import { readFile } from 'node:fs/promises';
import { download } from '#core/ingest/download.ts';
import type { FetchCursor, FetchedFile, FetchTools } from '#core/ingest/feed-definition.ts';
import { ExplainedError } from '#platform/errors.ts';
import { openInput } from '#platform/files/open-input.ts';
import { scratchFile } from '#platform/files/scratch.ts';
import { DAY } from '#platform/time.ts';
import { type Meta, parseMeta, verifyFeed } from './meta.ts';

/** The first feed also holds the years before it. */
const FIRST_YEAR = 2002;
/** The feeds are made once a night, so they lack the latest changes. */
const FEED_LAG = 2 * DAY;

/** Resolves to whether the file exists. The feeds are plain files, to which the API's pace and key do not apply. */
async function save({ context, signal }: FetchTools, url: string, path: string): Promise<boolean> {
  const request = { url, path, signal, headers: {}, throttledStatuses: [403], isMissingEmpty: true };
  return (await download(context.http, { ...request, pace: async () => {} })) !== undefined;
}

/** Leaves a year's feed at `path`, whole and as its checksum says. Resolves to undefined if there is none. */
async function saveYear(tools: FetchTools, folder: string, stem: string, path: string): Promise<Meta | undefined> {
  const urlOf = (name: string): string => `${folder.replace(/\/$/, '')}/${name}`;
  if (!(await save(tools, urlOf(`${stem}.meta`), path))) return undefined;
  const meta = parseMeta(await readFile(path, 'utf8'), `${stem}.meta`);
  if (!(await save(tools, urlOf(`${stem}.json.gz`), path))) return undefined;
  using input = await openInput(path, `${stem}.json.gz`);
  for (const file of input.files) await verifyFeed(file, meta);
  return meta;
}

/** The first load, newest year first. Returns the time from which the API has to take over. */
export async function* fetchYears(tools: FetchTools, folder: string): AsyncGenerator<FetchedFile, number> {
  const thisYear = new Date().getUTCFullYear();
  let since = Date.parse(tools.cursor.yearsSince ?? '') || undefined;
  for (let year = Number(tools.cursor.nextYear ?? thisYear); year >= FIRST_YEAR; year--) {
    await using file = scratchFile(tools.context.settings.dataDir);
    const stem = `nvdcve-2.0-${year}`;
    const meta = await saveYear(tools, folder, stem, file.path);
    // A year's feed appears with its first CVE.
    if (!meta && year === thisYear) continue;
    if (!meta) throw new ExplainedError(`${stem}.json.gz or its .meta file is not at the address of the year feeds`);
    since ??= Math.min(Date.now(), meta.modifiedAt?.getTime() ?? Date.now()) - FEED_LAG;
    const time = new Date(since).toISOString();
    const cursor: FetchCursor = year > FIRST_YEAR ? { nextYear: String(year - 1), yearsSince: time } : { since: time };
    yield { path: file.path, label: `${stem}.json.gz`, cursor };
  }
  return since ?? 0;
}
