import { setImmediate as letOthersRun } from 'node:timers/promises';
import { claims } from '#core/access/claims.ts';
import { isExempt, loadProtection } from '#core/brand/protection.ts';
import { contains, ipKey, ipRange } from '#core/intel/host-keys.ts';
import { hostOf } from '#core/threats/indicator.ts';
import type { Database } from '#platform/db/database.ts';
import { sql } from '#platform/db/sql.ts';
import type { BlocklistName } from '#shared/catalog/exchange.ts';
import { isUnder } from '#shared/indicators/domain.ts';
import { LINE_KEY_LENGTH, lineOf, type SharedIndicator } from '../collections/indicator.ts';
import { type Journal, selectEntries } from '../journal/journal.ts';

const LINES_PER_STEP = 5000;

/** Whether to block this line would cut the organisation off from something of its own, or that it has allowed. */
async function sparingOf(
  db: Database,
  organisationId: number,
  list: BlocklistName,
): Promise<(line: string) => boolean> {
  const protection = await loadProtection(db, organisationId);
  const networks = await claims(db).findAll({ where: { organisationId, kind: 'range' } });
  const ranges = networks.map(({ value }) => ipRange(value));
  const kept = [...protection.domains, ...protection.allowed];
  return (line) => {
    if (list === 'hashes') return false;
    const host = list === 'urls' ? (hostOf({ type: 'url', value: line }) ?? '') : line;
    const address = /\d$|:/.test(host) && ipKey(host);
    if (address) return ranges.some((range) => contains(range, address));
    return isExempt(protection, host) || (list === 'domains' && kept.some((name) => isUnder(name, host)));
  };
}

async function* linesOf(db: Database, journal: Journal, list: BlocklistName): AsyncGenerator<string[]> {
  for (let after = ''; ; ) {
    const rows = await db.select<{ line_key: string }>(sql`
      SELECT line_key FROM exchange_entries WHERE journal_id = ${journal.id} AND standing = ${list} AND line_key > ${after}
      ORDER BY line_key LIMIT ${LINES_PER_STEP}`);
    const keys = [...new Set(rows.map((row) => row.line_key))];
    if (keys.length === 0) return;
    const cut = keys.filter(({ length }) => length === LINE_KEY_LENGTH);
    const entries = await selectEntries<SharedIndicator>(db, journal, sql`standing = ${list} AND line_key IN (${cut})`);
    const whole = new Map(entries.map(({ lineKey, content }) => [lineKey, lineOf(content)]));
    yield keys.flatMap((key) => (key.length === LINE_KEY_LENGTH ? (whole.get(key) ?? []) : key));
    after = keys.at(-1) ?? '';
    await letOthersRun();
  }
}

/** In parts, each line once, with how many were spared. */
export async function* blocklistOf(
  db: Database,
  organisationId: number,
  journals: Journal[],
  list: BlocklistName,
): AsyncGenerator<{ lines: string[]; spared: number }> {
  const isSpared = await sparingOf(db, organisationId, list);
  // The organisation's own are few, so they come first and are remembered.
  const own = new Set<string>();
  for (const journal of journals.toSorted((a, b) => (b.organisationId ?? 0) - (a.organisationId ?? 0))) {
    for await (const part of linesOf(db, journal, list)) {
      const fresh = part.filter((line) => !own.has(line));
      if (journal.organisationId) for (const line of fresh) own.add(line);
      const lines = fresh.filter((line) => !isSpared(line));
      yield { lines, spared: fresh.length - lines.length };
    }
  }
}
