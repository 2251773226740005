import type { Dataset } from '#core/intel/datasets.ts';
import type { breachMarks } from '#core/intel/kinds/breach.ts';
import type { StoredRecord } from '#core/intel/record-reader.ts';
import type { Vault } from '#platform/crypto/vault.ts';

/** Have I Been Pwned's breach model. */
export interface BreachModel extends Record<(typeof breachMarks)[number], boolean> {
  Name: string;
  Title: string;
  Domain: string;
  BreachDate: string;
  AddedDate: string;
  ModifiedDate: string;
  PwnCount: number;
  /** HTML. */
  Description: string;
  LogoPath: string;
  Attribution: string | null;
  DisclosureUrl: null;
  DataClasses: string[];
  IsVerified: boolean;
  IsSensitive: boolean;
}

const HIBP_CREDIT = 'Have I Been Pwned (https://haveibeenpwned.com), CC BY 4.0';

export const toSeconds = (time: Date | number): string => new Date(time).toISOString().replace(/\.\d+/, '');

/** Clients put a description into their pages as it is. */
const asHtml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** All that is told of a breach to a caller who has its name and may see no more. */
export function blankBreach(Name: string): BreachModel {
  return {
    Name,
    Title: Name,
    Domain: '',
    BreachDate: '1970-01-01',
    AddedDate: toSeconds(0),
    ModifiedDate: toSeconds(0),
    PwnCount: 0,
    Description: 'This source is private. Send an API key to read its dates and details.',
    LogoPath: '',
    Attribution: null,
    DisclosureUrl: null,
    DataClasses: [],
    IsVerified: false,
    IsFabricated: false,
    IsSensitive: false,
    IsRetired: false,
    IsSpamList: false,
    IsMalware: false,
    IsSubscriptionFree: false,
    IsStealerLog: false,
  };
}

function labelled(breach: BreachModel, { isSample }: Dataset): BreachModel {
  return isSample ? { ...breach, Title: `${breach.Title} (sample)`, Attribution: 'Generated sample data' } : breach;
}

export function breachOfRecord({ data, happenedAt, revisedAt }: StoredRecord<'breach'>, from: Dataset): BreachModel {
  const breach = {
    ...blankBreach(data.name),
    ...Object.fromEntries((data.marks ?? []).map((mark) => [mark, true])),
    Title: data.title,
    Domain: data.domains?.[0] ?? '',
    BreachDate: data.breachDate,
    AddedDate: toSeconds(happenedAt),
    ModifiedDate: toSeconds(revisedAt || happenedAt),
    PwnCount: data.accounts ?? 0,
    Description: asHtml(data.description ?? ''),
    LogoPath: data.logo ?? '',
    Attribution: HIBP_CREDIT,
    DataClasses: data.dataClasses ?? [],
    IsVerified: data.isVerified,
    IsSensitive: data.isSensitive,
  };
  return labelled(breach, from);
}

/**
 * Made only of what identifies the dataset, so it outlasts edits and a new import. The keyed ending keeps it
 * apart from every other name, and keeps a stranger from finding a private source by guessing.
 */
function nameOf(vault: Vault, { format, kind, name, isSample }: Dataset): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/[a-z\d]+/gi) ?? ['Source'];
  const stem = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const ending = vault.original.blindDigest('breach-name', JSON.stringify([format, kind, name, isSample]));
  return `${stem.slice(0, 60)}-${ending.slice(0, 10)}`;
}

/** An imported breach, list or set of stealer logs, or the lines taken from one source's pages. */
export function breachOfDataset(vault: Vault, dataset: Dataset): BreachModel {
  const { kind, name, breachDate, createdAt, changedAt, dataClasses } = dataset;
  const breach = {
    ...blankBreach(nameOf(vault, dataset)),
    Title: name,
    BreachDate: toSeconds(breachDate ?? createdAt).slice(0, 10),
    AddedDate: toSeconds(createdAt),
    ModifiedDate: toSeconds(changedAt ?? createdAt),
    // The size of a source of pages counts its pages.
    PwnCount: kind === 'records' ? 0 : dataset.size,
    Description: asHtml(dataset.details ?? ''),
    Attribution: dataset.attributionUrl,
    DataClasses: dataClasses?.length ? dataClasses : ['Email addresses', ...(kind === 'breach' ? [] : ['Passwords'])],
    IsVerified: kind === 'breach' || kind === 'stealer',
    IsStealerLog: kind === 'stealer',
  };
  return labelled(breach, dataset);
}
