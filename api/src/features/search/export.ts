import type { z } from 'zod';
import { requirePermission } from '#core/access/require-permission.ts';
import { recordActivity } from '#core/audit/activity.ts';
import { oneAtATime } from '#core/one-at-a-time.ts';
import { leftOutRows, MAX_EXPORTED } from '#core/paging.ts';
import { refuse } from '#core/refusal.ts';
import { type Route, route } from '#http/route.ts';
import { translator } from '#platform/i18n.ts';
import { writeSpreadsheet } from '#platform/spreadsheets/write.ts';
import type { Translate } from '#shared/catalog/locales.ts';
import type { ResultColumn } from '#shared/catalog/modules.ts';
import { exportResults } from '#shared/contract/search.ts';
import { type SearchResult, searchResult, type TelegramParty } from '#shared/contract/search-results.ts';
import { ask } from './ask.ts';
import { type OpenModule, openModule } from './modules.ts';

/** Few enough that the largest texts of one step fit in memory together. */
const ROWS_PER_STEP = 200;

const joined = (...parts: (string | null | undefined | false)[]): string => parts.filter(Boolean).join(', ');
const partyText = (party: TelegramParty | null): string =>
  joined(party?.title, party?.userName && `@${party.userName}`, party?.id);

const cells: Record<ResultColumn, (row: SearchResult, t: Translate) => string | null | false> = {
  login: (row) => 'login' in row && row.login,
  password: (row) => 'login' in row && row.secretKind !== 'none' && row.password,
  site: (row) => 'url' in row && row.url,
  role: (row, t) => 'role' in row && t(`search.roles.${row.role}`),
  device: (row) =>
    'device' in row && row.device && joined(row.device.name, row.device.ip, row.device.country, row.device.family),
  victim: (row) => 'victim' in row && row.victim,
  group: (row, t) => ('group' in row ? row.group : t(`search.kinds.${row.kind}`)),
  website: (row) => 'domains' in row && joined(...row.domains),
  country: (row) => 'country' in row && row.country,
  content: (row) =>
    'title' in row && [row.title, row.excerpt, joined(...row.files.map(({ name }) => name))].filter(Boolean).join('\n'),
  channel: (row) => 'channel' in row && partyText(row.channel),
  sender: (row) => 'sender' in row && partyText(row.sender),
  source: (row, t) =>
    joined(row.source.name, 'breach' in row && row.breach, row.source.url, row.source.isSample && t('common.sample')),
  date: (row) => row.date,
};

async function allResults(open: OpenModule, input: z.output<typeof exportResults.input>): Promise<SearchResult[]> {
  const results: SearchResult[] = [];
  let cursor: string | null = null;
  do {
    const page = await ask(open, { ...input, cursor }, { limit: ROWS_PER_STEP, isOpening: false });
    if (page.total > MAX_EXPORTED) throw refuse(422, 'export_too_large', { maximum: MAX_EXPORTED });
    results.push(...page.items.map((item) => searchResult.parse(item)));
    cursor = page.nextCursor;
  } while (cursor);
  return results;
}

export const exportRoute: Route = route(exportResults, async (call) => {
  const { context, input, member, locale } = call;
  requirePermission(member, 'search');
  const open = await openModule(call, input.segment);
  const { slug, segments, columns } = open.module;
  const results = await oneAtATime(context, ['export', member.organisationId, input], () => allResults(open, input));
  const items = results.filter((result) => !result.isRestricted);
  const leftOut = results.length - items.length;
  await recordActivity(context.db, member, 'resultsExported', { module: slug, count: items.length });

  const name = `ronda-${segments[0]}.${input.format}`;
  if (input.format === 'json') {
    const content = Buffer.from(
      JSON.stringify({ items: items.map(({ isImportant, isRestricted, ...item }) => item), leftOut }, null, 2),
    );
    return { name, contentType: 'application/json', content };
  }
  const t = translator(locale);
  const rows = [
    [...columns, 'detectedAt'].map((column) => t(`search.columns.${column}`)),
    ...items.map((item) => [...columns.map((column) => cells[column](item, t) || ''), item.detectedAt]),
    ...leftOutRows(leftOut, t),
  ];
  return { name, ...(await writeSpreadsheet(input.format, rows)) };
});
