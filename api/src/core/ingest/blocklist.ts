import type { Database } from '#platform/db/database.ts';
import { readInstallationValue, writeInstallationValue } from '#platform/db/installation.ts';
import { refang } from '#shared/indicators/defang.ts';
import { entriesOf } from './entry-list.ts';

type Rule = (url: URL) => boolean;

const hostOf = (url: URL): string => url.hostname.replace(/\.$/, '');

/** Other spellings of a path lead to the same page. */
const restOf = ({ pathname, search }: URL): string =>
  (pathname + search)
    .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\/+/g, '/')
    .toLowerCase();

/** A host blocks its subdomains too. An address with a path blocks what starts with it, on any scheme and port. */
export function parseBlockRule(entry: string): Rule | undefined {
  const text = refang(entry).replace(/^\*?\./, '');
  const rule = /\s/.test(text) ? null : URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!rule || !/^https?:$/.test(rule.protocol) || rule.username || rule.hostname.includes('*')) return undefined;
  const [host, start] = [hostOf(rule), restOf(rule)];
  if (start === '/') return (url) => `.${hostOf(url)}`.endsWith(`.${host}`);
  return (url) => hostOf(url) === host && restOf(url).startsWith(start);
}

export const readBlocklist = async (db: Database): Promise<string> =>
  (await readInstallationValue(db, 'blocklist')) ?? '';

export const saveBlocklist = (db: Database, list: string): Promise<void> =>
  writeInstallationValue(db, 'blocklist', list);

/** Returns a test for whether the operator has forbidden fetching an address. */
export async function loadBlocklist(db: Database): Promise<Rule> {
  const rules = entriesOf(await readBlocklist(db)).flatMap(({ entry }) => parseBlockRule(entry) ?? []);
  return (url) => rules.some((rule) => rule(url));
}
