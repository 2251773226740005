import type { Entry } from '../journal/journal.ts';

export const STIX_MEDIA_TYPE = 'application/stix+json;version=2.1';

/** The standard's own markings, which every reader knows without their being sent. */
export const TLP_GREEN = 'marking-definition--34098fce-860f-48ae-8e50-ebd3cc5e41da';
export const TLP_AMBER = 'marking-definition--f88d31f6-486f-44da-b317-01333bde0b82';

export interface StixObject {
  id: string;
  [property: string]: unknown;
}

export const timestampOf = (milliseconds: number): string => new Date(milliseconds).toISOString();

export const versionOf = ({ position }: Entry): string => timestampOf(Math.floor(position / 1000));

export function commonProperties(type: string, entry: Entry): StixObject {
  return {
    type,
    spec_version: '2.1',
    id: `${type}--${entry.uuid}`,
    created: timestampOf(entry.createdAt),
    modified: versionOf(entry),
    ...(entry.standing === 'withdrawn' && { revoked: true }),
  };
}

/** The standard keeps the source names `cve` and `capec` for itself, and wants more than a name. */
export function creditsOf(sources: { name: string; url: string | null }[]): object[] {
  return sources.map(({ name, url }) => ({
    source_name: /^(cve|capec)$/i.test(name) ? `${name} (source)` : name,
    ...(url ? { url } : { description: `Reported by ${name}` }),
  }));
}
