import type { Dataset } from '#core/intel/datasets.ts';
import type { Attachment, Collected } from '#core/intel/kinds/collected.ts';
import type { StoredRecord } from '#core/intel/record-reader.ts';
import { excerptOf } from '#core/search/excerpt.ts';
import type { SearchedKind } from '#core/search/record-module.ts';
import { lastOfEach } from '#platform/one-of-each.ts';
import { extractIndicators } from '#shared/indicators/extract.ts';
import type { Indicator } from '#shared/indicators/indicator.ts';
import { type Detail, provenanceOf, type Result } from '../module-search.ts';

export type Searched = StoredRecord<SearchedKind>;

export function presentRecord(record: Searched, dataset: Dataset, highlights: string[] = []): Result {
  const { id, happenedAt, revisedAt, arrivedAt } = record;
  const common = { id, ...provenanceOf(dataset), date: new Date(happenedAt), detectedAt: new Date(arrivedAt) };
  if (record.kind === 'victim' || record.kind === 'breach') {
    const excerpt = excerptOf([record.data.description], highlights);
    return record.kind === 'victim'
      ? { ...record.data, ...common, kind: record.kind, excerpt, url: record.data.claimUrl }
      : { ...record.data, ...common, kind: record.kind, excerpt, victim: record.data.title };
  }
  const { title, text, attachments, claim } = record.data;
  const excerpt = excerptOf([text, ...attachments.map((file) => file.text)], highlights);
  const collected = {
    ...common,
    ...claim,
    title,
    excerpt,
    files: attachments.map(({ name, type }) => ({ name, type })),
  };
  if (record.kind === 'message')
    return { ...collected, kind: record.kind, channel: record.data.channel, sender: record.data.sender };
  return {
    ...collected,
    kind: record.kind,
    url: record.data.url,
    author: record.data.author,
    lastSeenAt: new Date(Math.max(happenedAt, revisedAt)),
  };
}

/** An attachment has a hash only if nothing in it was masked. */
export function downloadOf({ sha256, text }: Attachment, { allowsOriginals }: Dataset): 'original' | 'text' | null {
  if (sha256 && allowsOriginals) return 'original';
  return text ? 'text' : null;
}

function describeCollected(data: Collected, dataset: Dataset): Omit<Detail, 'item'> {
  const { text, isCut, indicators, dataClasses, credentialCount, attachments } = data;
  const files = attachments.map((file) => ({ ...file, download: downloadOf(file, dataset) }));
  const hashes = attachments.flatMap(({ sha256: value }): Indicator[] => (value ? [{ type: 'hash', value }] : []));
  return {
    text,
    isCut,
    indicators: [...indicators, ...hashes],
    dataClasses,
    movedCredentials: credentialCount,
    attachments: files,
  };
}

export function describeRecord(record: Searched, dataset: Dataset): Detail {
  const item = presentRecord(record, dataset);
  const body =
    record.kind === 'page' || record.kind === 'message'
      ? describeCollected(record.data, dataset)
      : {
          text: record.data.description,
          dataClasses: record.kind === 'breach' ? record.data.dataClasses : [],
          indicators: extractIndicators(record.data.description ?? ''),
        };
  const names = record.kind === 'message' ? [record.data.channel.userName, record.data.sender?.userName] : [];
  const own: Indicator[] = [
    ...('domains' in item ? (item.domains ?? []) : []).map((value): Indicator => ({ type: 'domain', value })),
    ...extractIndicators(('url' in item && item.url) || ''),
    ...names.flatMap((value): Indicator[] => (value ? [{ type: 'telegram', value }] : [])),
  ];
  return {
    ...body,
    item,
    indicators: lastOfEach([...own, ...body.indicators], ({ type, value }) => `${type} ${value}`),
  };
}
