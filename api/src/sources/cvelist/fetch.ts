import { createReadStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { z } from 'zod';
import { type FetchedFile, type FetchTools, fetchWholeFile } from '#core/ingest/feed-definition.ts';
import { field } from '#core/ingest/json-feed.ts';
import { ExplainedError } from '#platform/errors.ts';
import { decodeText } from '#platform/files/decode.ts';
import { readJsonArray } from '#platform/files/json-array.ts';
import { DAY } from '#platform/time.ts';
import { cveField, readable } from '../cve-fields.ts';
import { cveRecord } from './record.ts';

const RECORDS_PER_FILE = 200;
const MAX_RECORD_BYTES = 8 * 2 ** 20;

const changed = readable(z.object({ cveId: cveField }));
const logEntry = z.object({ fetchTime: field.time, new: changed, updated: changed });

/** When each CVE last changed, oldest first. */
async function readLog(path: string): Promise<[name: string, changedAt: number][]> {
  const times = new Map<string, number>();
  for await (const values of readJsonArray(decodeText(createReadStream(path)))) {
    for (const value of values) {
      const { data: entry } = logEntry.safeParse(value);
      if (!entry) throw new ExplainedError('this is not the log of changes, deltaLog.json');
      for (const { cveId } of [...entry.new, ...entry.updated])
        times.set(cveId, Math.max(times.get(cveId) ?? 0, entry.fetchTime.getTime()));
    }
  }
  return [...times].sort((a, b) => a[1] - b[1]);
}

/** From beside the log. The log's own links are not followed, since a mirror's would lead to the publisher. */
async function fetchRecord({ url, download, skip }: FetchTools, name: string): Promise<string | undefined> {
  const address = new URL(`${name.slice(4, 8)}/${Number(name.slice(9, -3))}xxx/${name}.json`, url);
  const file = await download(address.href, {}, { maxBytes: MAX_RECORD_BYTES, isMissingEmpty: true });
  if (!file) return skip(name, 'the publisher answered HTTP 404').then(() => undefined);
  try {
    const text = (await Array.fromAsync(decodeText(createReadStream(file.path)))).join('');
    cveRecord.pick({ cveMetadata: true }).parse(JSON.parse(text));
    return text;
  } catch {
    throw new ExplainedError(`the answer for ${name} is not a CVE record`);
  } finally {
    await rm(file.path);
  }
}

export async function* fetchChanges(given: FetchTools): AsyncGenerator<FetchedFile> {
  const isLog = new URL(given.url).pathname.endsWith('.json');
  const tools = { ...given, url: isLog ? given.url : `${given.url.replace(/\/$/, '')}/deltaLog.json` };
  const since = Date.parse(tools.cursor.since ?? '') || 0;
  for await (const log of fetchWholeFile(tools)) {
    const changes = await readLog(log.path);
    if (since > 0 && (changes[0]?.[1] ?? 0) > since + DAY)
      await tools.skip('deltaLog.json', 'the log no longer reaches back to the last update; import a copy of the list');

    // A mirror may publish its log before the records, so one that was missing is asked for again while the log has it.
    const missing = new Set(
      tools.cursor.missing?.split(' ').filter((name) => changes.some(([logged]) => logged === name)),
    );
    const due = changes.filter(([name, changedAt]) => changedAt > since || missing.has(name));
    let records: string[] = [];
    for (const [index, [name, changedAt]] of due.entries()) {
      const record = await fetchRecord(tools, name);
      if (record) records.push(record);
      missing[record ? 'delete' : 'add'](name);
      const next = due[index + 1];
      if (records.length < (next ? RECORDS_PER_FILE : 1)) continue;
      // A restart takes up again the changes of the moment at which it stopped.
      const reached = new Date(Math.max(since, next ? changedAt - 1 : changedAt)).toISOString();
      const cursor = {
        ...(!next && missing.size === 0 && log.cursor),
        since: reached,
        missing: [...missing].join(' '),
      };
      yield { path: await tools.save(`[${records.join(',')}]`), cursor };
      records = [];
    }
  }
}
