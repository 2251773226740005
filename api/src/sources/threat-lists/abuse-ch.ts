import { z } from 'zod';
import { type FeedDefinition, fetchWholeFile } from '#core/ingest/feed-definition.ts';
import { ExplainedError } from '#platform/errors.ts';
import { HOUR, MINUTE } from '#platform/time.ts';
import { withKey } from './addresses.ts';
import { readWholeJson } from './json.ts';
import { numbered, type Rows } from './rows.ts';

/** Exports take the key in their path. Any other address gets it in a header, as the APIs want it. */
const fetchExport: FeedDefinition['fetch'] = (tools) => {
  const { url, key = '', download } = tools;
  const authorisation: Record<string, string> = key && withKey(url, key) === url ? { 'auth-key': key } : {};
  return fetchWholeFile({
    ...tools,
    download: (_address, headers) => download(withKey(url, key), { ...headers, ...authorisation }),
  });
};

export const abuseCh = {
  key: 'required',
  interval: HOUR,
  shortestInterval: 5 * MINUTE,
  hasConditions: true,
  licence: 'abuse.ch fair use',
  fetch: fetchExport,
} as const;

const answer = z.looseObject({ query_status: z.string() });
const byId = z.record(z.string().regex(/^\d+$/), z.array(z.looseObject({})));

function rowsOf(document: unknown, property: string): unknown[] {
  const fromApi = answer.safeParse(document).data;
  if (!fromApi) {
    const entries = Object.entries(byId.safeParse(document).data ?? {});
    if (entries.length === 0) throw new ExplainedError("expected an export by id, or the API's answer");
    return entries.flatMap(([id, rows]) => rows.map((row) => ({ ...row, id })));
  }
  const { query_status: status, [property]: rows } = fromApi;
  if (/^no_results?$/.test(status)) return [];
  if (status !== 'ok')
    throw new ExplainedError(`the publisher answered ${/^\w{1,40}$/.test(status) ? status : 'an error'}`);
  if (!Array.isArray(rows)) throw new ExplainedError(`expected a "${property}" list`);
  return rows;
}

/** An export, which maps ids to rows, or an API's answer, whose outcome is in `query_status` whatever HTTP said. */
export async function* jsonRows(text: AsyncIterable<string>, property: string): AsyncGenerator<Rows> {
  yield* numbered([rowsOf(await readWholeJson(text), property)]);
}
