import { downloadIfChanged, type FeedDefinition, type FetchTools } from '#core/ingest/feed-definition.ts';
import { digest } from '#platform/crypto/tokens.ts';

const KEY_PLACE = /\{key\}|%7Bkey%7D/i;

export const withKey = (url: string, key = ''): string => url.replace(KEY_PLACE, () => encodeURIComponent(key));

export const isWebAddress = (entry: string): boolean => /^https?:$/.test(URL.parse(entry)?.protocol ?? '');

/** Of a format that many publish, whose addresses the operator lists. */
export const addressesOf = ({ url, targets }: FetchTools): string[] => [...new Set([url, ...targets])].filter(Boolean);

/** The cursor is stored in the clear, and an address may hold a key. */
export const cursorKey = (address: string, part: string): string => `${digest(address).slice(0, 12)}:${part}`;

export function downloadChanged(tools: FetchTools, address: string): ReturnType<typeof downloadIfChanged> {
  return downloadIfChanged(tools, address, cursorKey(address, ''));
}

/** An address that fails does not keep the others from being read. */
export const fetchEachAddress: FeedDefinition['fetch'] = async function* (tools) {
  let { cursor } = tools;
  for (const address of addressesOf(tools)) {
    try {
      const file = await downloadChanged(tools, address);
      if (!file) continue;
      yield { path: file.path, label: address, cursor: { ...cursor, ...file.version } };
      cursor = { ...cursor, ...file.version };
    } catch (error) {
      await tools.skip(address, error);
    }
  }
};
