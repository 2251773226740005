import type { IndicatorType } from '#shared/indicators/indicator.ts';
import { detectIndicator } from '#shared/indicators/parse.ts';
import { isSecret } from '#site/lib/secret-query.ts';

export interface Search {
  path: string;
  /** Its name is the message `<screen>.title`. */
  screen: string;
  /** Its page only fills in the form. Nothing is charged until the reader searches there. */
  isPaid: boolean;
}

const inModule = (module: string): Search => ({
  path: `/dashboard/dark-web?module=${module}&`,
  screen: `modules.${module}`,
  isPaid: true,
});
const onPage = (page: string, screen: string): Search => ({ path: `/dashboard/${page}?`, screen, isPaid: false });

const [everywhere, preview] = [inModule('global'), inModule('search')];
const cves = onPage('cve', 'cve');
const osint = onPage('osint', 'osint');
const malware = onPage('threat-feeds', 'threats');
const phishing = onPage('phishing-feed', 'phishing');

/** The likeliest first. */
const byType: Partial<Record<IndicatorType, Search[]>> = {
  cve: [cves, everywhere],
  email: [everywhere, inModule('cds'), osint],
  domain: [everywhere, osint, phishing],
  url: [phishing, osint, everywhere],
  ip: [osint, malware, everywhere],
  hash: [malware, osint, everywhere],
  tor: [preview, everywhere],
  torurl: [preview, everywhere],
  i2p: [preview, everywhere],
  i2purl: [preview, everywhere],
  telegram: [inModule('tt'), everywhere],
};

/** Where a text can be searched for. Nowhere if it may be a password, because these links hold it. */
export function searchesFor(text: string): Search[] {
  const indicator = detectIndicator(text);
  // An IPv6 address has the shape of login:password.
  if (indicator?.type !== 'ip' && isSecret({ type: 'all', query: text })) return [];
  const query = indicator?.type === 'cve' ? indicator.value : text;
  const searches = indicator ? (byType[indicator.type] ?? [everywhere]) : [everywhere, cves];
  return searches.map((search) => ({ ...search, path: search.path + new URLSearchParams({ query }) }));
}
