import { leftOutRows } from '#core/paging.ts';
import { sourceNames } from '#core/sample-label.ts';
import type { PresentedThreat } from '#core/threats/present.ts';
import type { Translate } from '#shared/catalog/locales.ts';
import type { ThreatFeed } from '#shared/catalog/threats.ts';
import { defang } from '#shared/indicators/defang.ts';

/** Defanged, because a spreadsheet program makes links of addresses. */
export function threatRows(feed: ThreatFeed, threats: PresentedThreat[], leftOut: number, t: Translate): string[][] {
  const name = feed === 'phishing' ? 'brand' : 'family';
  const header = ['indicator', 'type', 'status', name, 'tags', 'firstSeen', 'lastSeen', 'sources'];
  const rows = threats.map((threat) => [
    defang(threat.value),
    t(`threats.types.${threat.type}`),
    t(`threats.statuses.${threat.status}`),
    defang((feed === 'phishing' ? threat.brands : threat.families).join(', ')),
    defang(threat.tags.join(', ')),
    threat.firstSeen.toISOString(),
    threat.lastSeen.toISOString(),
    sourceNames(threat.sources, t),
  ]);
  const note = leftOutRows(leftOut, t);
  return [header.map((column) => t(`threats.fields.${column}`)), ...rows, ...note];
}
