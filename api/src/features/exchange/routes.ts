import { recordActivity } from '#core/audit/activity.ts';
import { oneAtATime } from '#core/one-at-a-time.ts';
import { refuse } from '#core/refusal.ts';
import { type Call, type Feature, route } from '#http/route.ts';
import type { Context } from '#platform/context.ts';
import { SECOND } from '#platform/time.ts';
import {
  blocklistNames,
  collectionIds,
  collectionNames,
  FEEDS_PATH,
  TAXII_PATH,
  TAXII_ROOT,
} from '#shared/catalog/exchange.ts';
import {
  type BlocklistSummary,
  type CollectionSummary,
  exportStix,
  getExchange,
  listBlocklists,
} from '#shared/contract/exchange.ts';
import { feedsRouter } from './feeds.ts';
import { blocklistOf } from './formats/blocklist.ts';
import { bundleOf } from './formats/stix.ts';
import { STIX_MEDIA_TYPE } from './formats/stix-common.ts';
import { forgetJob, publishJob } from './jobs.ts';
import { countStandings, type Journal, type Standing } from './journal/journal.ts';
import { indicatorJournals, journalFor, maySee, whole } from './reading.ts';
import { taxiiRouter } from './taxii/router.ts';

/** A download is held in memory, here and in the browser. The bundles for keys are streamed, and have no limit. */
const MOST_DOWNLOADED = 100_000;

async function summaryOf({ db, settings }: Context, journal: Journal): Promise<CollectionSummary> {
  const counts = await countStandings(db, journal);
  const count = (...standings: Standing[]): number => standings.reduce((sum, each) => sum + (counts.get(each) ?? 0), 0);
  return {
    name: journal.name,
    id: collectionIds[journal.name],
    url: `${settings.publicUrl}${FEEDS_PATH}/stix/${journal.name}.json`,
    isReady: Boolean(journal.isReady),
    total: count(...blocklistNames, 'active', 'inactive'),
    inactive: count('inactive'),
    withdrawn: count('withdrawn'),
    leftOut: { restricted: count('restricted'), context: count('context'), unsafe: count('unsafe') },
  };
}

async function countBlocklists({
  context,
  member,
}: Call<typeof listBlocklists>): Promise<{ items: BlocklistSummary[] }> {
  const journals = await indicatorJournals(context, member);
  const items: BlocklistSummary[] = [];
  for (const name of blocklistNames) {
    const item = {
      name,
      url: `${context.settings.publicUrl}${FEEDS_PATH}/blocklists/${name}.txt`,
      total: 0,
      spared: 0,
    };
    for await (const { lines, spared } of blocklistOf(context.db, member.organisationId, journals, name)) {
      item.total += lines.length;
      item.spared += spared;
    }
    items.push(item);
  }
  return { items };
}

export const exchangeFeature: Feature = {
  mounts: [
    { path: TAXII_PATH, router: taxiiRouter },
    { path: FEEDS_PATH, router: feedsRouter },
  ],
  jobs: [publishJob, forgetJob],
  routes: [
    route(getExchange, async ({ context, member }) => {
      const collections: CollectionSummary[] = [];
      for (const name of collectionNames.filter((each) => maySee(member, each)))
        collections.push(await summaryOf(context, await journalFor(context, member, name, 2 * SECOND)));
      const { publicUrl } = context.settings;
      return {
        discoveryUrl: `${publicUrl}${TAXII_PATH}/`,
        apiRootUrl: `${publicUrl}${TAXII_PATH}${TAXII_ROOT}/`,
        mispUrl: `${publicUrl}${FEEDS_PATH}/misp`,
        collections,
      };
    }),

    route(listBlocklists, countBlocklists),

    route(exportStix, ({ context, input: { collection }, member }) =>
      oneAtATime(context, ['stix', member.organisationId, collection], async () => {
        const journal = whole(await journalFor(context, member, collection));
        const { total } = await summaryOf(context, journal);
        if (total > MOST_DOWNLOADED) throw refuse(422, 'stix_too_large', { maximum: MOST_DOWNLOADED });
        const parts = bundleOf(context, journal, ({ standing }) => standing !== 'withdrawn');
        const content = Buffer.concat(await Array.fromAsync(parts, (part) => Buffer.from(part)));
        const name = `ronda-${collection}.stix.json`;
        await recordActivity(context.db, member, 'stixExported', { file: name, total });
        return { name, contentType: STIX_MEDIA_TYPE, content };
      }),
    ),
  ],
};
