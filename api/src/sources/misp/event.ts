import { z } from 'zod';
import { field, optional } from '#core/ingest/json-feed.ts';
import type { Parsed } from '#core/ingest/source.ts';
import { readIndicator, type ThreatIndicator } from '#core/threats/indicator.ts';
import { LATEST_TIME } from '#platform/time.ts';
import { cell, isRestrictingTlp, threatRecord, withoutMissing } from '../threat-lists/rows.ts';

const HASH_TYPE = /^(md5|sha(1|224|256|384|512))$/;
const MALWARE_GALAXY = /^misp-galaxy:(malpedia|ransomware|rat|botnet|banker|stealer|backdoor|tool|mitre-malware)=/;

const seconds = optional(
  field.count.transform((count) => new Date(count * 1000)).pipe(z.date().min(1).max(LATEST_TIME)),
);
const flag = optional(z.union([field.flag, z.number().transform(Boolean)]));
const list = z.array(z.unknown()).catch([]);
const tags = z.array(z.object({ name: cell.name }).catch({ name: undefined })).catch([]);

const attribute = z.object({
  uuid: optional(field.line),
  type: field.line.transform((type) => type.toLowerCase()),
  value: z.union([z.string(), z.number().transform(String)]),
  to_ids: flag,
  deleted: flag,
  timestamp: seconds,
  first_seen: optional(field.time),
  last_seen: cell.time,
  comment: cell.text,
  Tag: tags,
});
type Attribute = z.infer<typeof attribute>;

export const mispEvent = z.object({
  uuid: field.line,
  info: cell.name,
  date: optional(field.time),
  timestamp: seconds,
  Orgc: optional(z.object({ name: cell.name })),
  Tag: tags,
  Attribute: list,
  Object: z.array(z.object({ name: cell.name, deleted: flag, Attribute: list })).default([]),
});

/** Empty for a type that is no indicator, and with a gap for a value that is not of its type. */
function indicatorsOf({ type, value }: Pick<Attribute, 'type' | 'value'>): (ThreatIndicator | undefined)[] {
  const [firstType = '', secondType = ''] = type.replace('malware-sample', 'filename|md5').split('|');
  const bar = value.lastIndexOf('|');
  const [first, second] = secondType && bar >= 0 ? [value.slice(0, bar), value.slice(bar + 1)] : [value, ''];
  if (HASH_TYPE.test(secondType || firstType)) return [readIndicator('hash', second || first)];
  if (/^ip-(src|dst)$/.test(firstType)) return [readIndicator('ip', second ? `[${first}]:${second}` : first)];
  if (type === 'domain|ip') return [readIndicator('domain', first), readIndicator('ip', second)];
  if (firstType === 'domain' || firstType === 'hostname') return [readIndicator('domain', first)];
  // The address that a mail went to is the victim's.
  if (type === 'email-src' || type === 'email-reply-to') return [readIndicator('email', value)];
  return type === 'url' || type === 'filename' ? [readIndicator(type, value)] : [];
}

const plainTag = (tag: string): string => /^misp-galaxy:[\w-]+="(.+?)(?: - [A-Z]\d+)?"$/.exec(tag)?.[1] ?? tag;
const statusOf = (isDeleted?: boolean, isForDetection = true): 'revoked' | 'listed' | 'context' => {
  if (isDeleted) return 'revoked';
  return isForDetection ? 'listed' : 'context';
};

/** The event's own attributes, then those of its objects, counted together from 1. */
export function parseEvent(event: z.infer<typeof mispEvent>): Parsed {
  const { items, rejections }: Parsed = { items: [], rejections: [] };
  let position = 0;
  for (const group of [{ name: undefined, deleted: false, Attribute: event.Attribute }, ...event.Object]) {
    const rows = group.Attribute.map((row) => attribute.safeParse(withoutMissing(row)).data);
    const ofFile = group.name === 'file' ? rows.slice(0, 20).flatMap((row) => (row ? indicatorsOf(row) : [])) : [];
    for (const row of rows) {
      position++;
      const indicators = row ? indicatorsOf(row) : [undefined];
      if (indicators.length === 0) rejections.push({ position, reason: 'not_an_indicator' });
      if (indicators.includes(undefined)) rejections.push({ position, reason: 'bad_indicator' });
      if (!row) continue;
      const names = [...row.Tag, ...event.Tag].flatMap((tag) => tag.name ?? []);
      const isPhishing = [group.name ?? '', ...names].some((name) => /^(?!misp-galaxy:).*\bphishing\b/i.test(name));
      for (const indicator of indicators.filter((each) => each !== undefined)) {
        const sameFile = indicator.type === 'hash' ? ofFile.filter((other) => other?.value !== indicator.value) : [];
        const fileName = /^(filename\||malware-sample)/.test(row.type)
          ? row.value.slice(0, Math.max(row.value.lastIndexOf('|'), 0))
          : sameFile.find((other) => other?.type === 'filename')?.value;
        const record = threatRecord(row.uuid ?? event.uuid, row.first_seen ?? row.timestamp ?? event.date, {
          feed: isPhishing && ['url', 'domain', 'ip'].includes(indicator.type) ? 'phishing' : 'malware',
          ...indicator,
          status: statusOf(row.deleted || group.deleted, row.to_ids),
          lastSeen: row.last_seen,
          families: names
            .filter((name) => MALWARE_GALAXY.test(name))
            .slice(0, 10)
            .map(plainTag),
          tags: names
            .filter((name) => !MALWARE_GALAXY.test(name))
            .slice(0, 30)
            .map(plainTag),
          event: event.info,
          hashes: sameFile.flatMap((other) => (other?.type === 'hash' ? other.value : [])),
          fileName: cell.name.parse(fileName),
          reporter: event.Orgc?.name,
          comment: row.comment,
          isRestricted: names.some(isRestrictingTlp),
        });
        items.push({ ...record, revisedAt: event.timestamp });
      }
    }
  }
  // An event with no indicator is sound, and a file of nothing but rejections would fail.
  return { items, rejections: items.length > 0 ? rejections : [] };
}
