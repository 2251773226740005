import { recordActivity } from '#core/audit/activity.ts';
import { loadBlocklist } from '#core/ingest/blocklist.ts';
import { fetchPage } from '#core/ingest/fetch-page.ts';
import { sanitise } from '#core/ingest/sanitise.ts';
import { creditOf } from '#core/intel/datasets.ts';
import { keyIs, urlKey } from '#core/intel/index-keys.ts';
import { selectRecords } from '#core/intel/record-reader.ts';
import { oneAtATime } from '#core/one-at-a-time.ts';
import { conditionOf, having } from '#core/search/record-filter.ts';
import { indicatorIn, type Matcher, rangeOfName } from '#core/search/record-query.ts';
import { sql } from '#platform/db/sql.ts';
import { tidy } from '#platform/files/tidy.ts';
import { parseIndicator } from '#shared/indicators/parse.ts';
import type { Matches, ModuleSearch, Question } from '../module-search.ts';
import { recordSearch } from './search.ts';

const MAX_PREVIEW_LENGTH = 50_000;

type AddressType = 'url' | 'torurl' | 'i2purl';
const isAddressType = (type: string): type is AddressType => ['url', 'torurl', 'i2purl'].includes(type);

const atAddress = (url: string): ReturnType<Matcher> => having('address', keyIs(urlKey(url)));
const byAddress =
  (type: AddressType): Matcher =>
  (asked) =>
    atAddress(indicatorIn(asked, type));

const storedPages = recordSearch({
  kinds: ['page'],
  isExact: true,
  ownMatchers: {
    url: byAddress('url'),
    torurl: byAddress('torurl'),
    i2purl: byAddress('i2purl'),
    domain: (asked) => having('site', rangeOfName(asked)),
  },
});

/** The version that was seen last, which need not be the one that was first seen last. */
async function storedPreview({ context, datasets }: Question, url: string): Promise<Matches['preview']> {
  const ofAddress = sql`${conditionOf(context.corpus, atAddress(url))} AND dataset_id IN (${datasets.map(({ id }) => id)})`;
  const [page] = await selectRecords<'page'>(
    context.corpus,
    sql`${ofAddress} ORDER BY revised_at DESC, happened_at DESC, id DESC LIMIT 1`,
  );
  if (!page) return null;
  const dataset = datasets.find(({ id }) => id === page.datasetId);
  const seenAt = new Date(Math.max(page.revisedAt, page.happenedAt));
  return {
    title: page.data.title,
    text: tidy(page.data.text, MAX_PREVIEW_LENGTH),
    seenAt,
    isLive: false,
    source: dataset && creditOf(dataset),
  };
}

/** Only hidden services, and only through their proxy: a member must not be able to make Ronda visit any other host. */
async function mayFetch({ context: { settings, db }, type }: Question, url: string): Promise<boolean> {
  const proxy = { torurl: settings.torProxyUrl, i2purl: settings.i2pProxyUrl, url: undefined }[type as AddressType];
  return proxy !== undefined && !(await loadBlocklist(db))(new URL(url));
}

/** It is not stored: other organisations would learn what this one is looking at. */
function livePreview({ context, member }: Question, url: string): Promise<Matches['preview']> {
  return oneAtATime(context, ['preview', member.organisationId, url], async () => {
    await recordActivity(context.db, member, 'pagePreviewed', { host: new URL(url).hostname });
    const page = await fetchPage(context, url).catch(() => undefined);
    if (!page) return null;
    const masked = (text: string): string => tidy(sanitise(tidy(text, text.length)).text, MAX_PREVIEW_LENGTH);
    return { title: page.title && masked(page.title), text: masked(page.text), seenAt: new Date(), isLive: true };
  });
}

async function find(question: Question): Promise<Matches> {
  const { type, query, isOpening } = question;
  const versions = await storedPages.find(question);
  const url = isAddressType(type) ? parseIndicator(type, query) : undefined;
  if (!url || !isOpening) return versions;
  const live = (await mayFetch(question, url)) ? await livePreview(question, url) : undefined;
  const isUnreachable = live === null;
  return {
    ...versions,
    preview: live ?? (await storedPreview(question, url)),
    isUnreachable,
    emptyBecause: isUnreachable ? 'unreachable' : 'no_preview',
  };
}

/** An address's text, with its stored versions as the results. */
export const previewSearch: ModuleSearch = { ...storedPages, find };
