import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import type { ThreatFeed } from '#shared/catalog/threats.ts';
import { words } from '#shared/indicators/words.ts';

/** Malpedia's names, which ThreatFox uses, start with a platform. */
const PLATFORM = /^(win|elf|apk|osx|ios|js|jar|php|py|ps1|vbs|asp|sh)\.(?=\S)/i;

/** Families that go by several names, or that URLhaus gives only as tags. The first name is shown. */
const KNOWN_FAMILIES = [
  ['Agent Tesla'],
  ['Amadey'],
  ['AsyncRAT'],
  ['ClearFake'],
  ['Cobalt Strike'],
  ['Emotet', 'Heodo', 'Geodo'],
  ['Formbook'],
  ['Gafgyt', 'Bashlite'],
  ['GuLoader', 'CloudEyE'],
  ['Hajime'],
  ['IcedID', 'BokBot'],
  ['Lumma Stealer', 'Lumma', 'LummaC2'],
  ['Mirai'],
  ['Mozi'],
  ['NanoCore', 'NanoCore RAT'],
  ['NetSupport RAT', 'NetSupport', 'NetSupportManager RAT'],
  ['njRAT', 'Bladabindi'],
  ['QakBot', 'Qbot', 'Quakbot'],
  ['Quasar RAT'],
  ['RedLine Stealer', 'RedLine'],
  ['Remcos', 'Remcos RAT'],
  ['SocGholish', 'FakeUpdates'],
  ['Vidar', 'Vidar Stealer'],
  ['XWorm'],
];

const keyOf = (name: string): string => [...words(name.replace(PLATFORM, '')).join('')].slice(0, 100).join('');
const knownByKey = new Map(KNOWN_FAMILIES.flatMap((names) => names.map((name) => [keyOf(name), names[0]])));

export const knownFamily = (name: string): string | undefined => knownByKey.get(keyOf(name));

/** Families, brands, tags and events share these labels, because one source's family is another's tag. */
export const nameLabel = (name: string): string => `name:${keyOf(knownFamily(name) ?? name)}`;

export const displayName = (name: string): string => knownFamily(name) ?? name.replace(PLATFORM, '');

/** From a label to the name of a malware family, or of a brand in the phishing feed, as it was first reported. */
export async function loadNames(corpus: Database, feed: ThreatFeed, labels?: string[]): Promise<Map<string, string>> {
  const isWanted = labels
    ? sql`label IN (${labels})`
    : sql`EXISTS (SELECT 1 FROM threat_labels WHERE threat_labels.label = threat_names.label)`;
  const rows = await corpus.select<{ label: string; name: string }>(
    sql`SELECT label, name FROM threat_names WHERE feed = ${feed} AND ${isWanted} ORDER BY label`,
  );
  return new Map(rows.map(({ label, name }) => [label, name]));
}
