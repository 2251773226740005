import type { Context } from '#platform/context.ts';
import type { ConnectionId } from '#shared/contract/connections.ts';
import { type FeedSettings, loadFeedSettings } from './ingest/feeds.ts';

export const connections: Record<ConnectionId, { title: string; url?: string; needsKey?: boolean }> = {
  webhooks: { title: 'Webhook, Slack, Teams' },
  'telegram-bot': { title: 'Telegram Bot API', url: 'https://api.telegram.org' },
  websites: { title: 'Website' },
  x: { title: 'X API', url: 'https://api.x.com', needsKey: true },
  scans: { title: 'Attack surface' },
  'single-sign-on': { title: 'OpenID Connect' },
};

/** Nothing may go out through one that is not `enabled`. */
export const loadConnection = (context: Context, id: ConnectionId): Promise<FeedSettings> =>
  loadFeedSettings(context, { id, feed: connections[id] });
