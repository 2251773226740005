import { Presets, SingleBar } from 'cli-progress';
import type { ImportOptions } from '#core/ingest/import-options.ts';
import { describeRejection } from '#core/ingest/rejected-rows.ts';
import { yieldToRequests } from '#platform/priority.ts';
import type { ImportCounts, RejectedRow } from '#shared/contract/sources.ts';
import { notice } from './terminal.ts';

const REJECTIONS_SHOWN = 20;

export function describeCounts({ read, added, updated, duplicate, rejected }: ImportCounts): string {
  return `${read} read, ${added} added, ${updated} updated, ${duplicate} duplicate, ${rejected} rejected`;
}

/** Lists rejected rows on standard error as they come, and sums them up by reason at the end. */
export class RejectionReport {
  readonly #limit: number;
  readonly #byReason = new Map<string, number>();
  #total = 0;

  constructor(showAll = false) {
    this.#limit = showAll ? Number.POSITIVE_INFINITY : REJECTIONS_SHOWN;
  }

  add(rejections: RejectedRow[]): void {
    for (const { file, position, reason, field } of rejections) {
      this.#byReason.set(reason, (this.#byReason.get(reason) ?? 0) + 1);
      if (++this.#total > this.#limit) continue;
      // On a terminal, over the progress bar, which then draws itself again.
      notice(
        `${process.stderr.isTTY ? '\r\x1b[K' : ''}${file}:${position}: ${describeRejection({ reason, field }, 'en')}`,
      );
    }
  }

  finish(): void {
    if (this.#total <= this.#limit) return;
    const reasons = [...this.#byReason].map(([reason, count]) => `${count} ${reason.replaceAll('_', ' ')}`);
    notice(`${this.#total} rows were rejected (${reasons.join(', ')}); --all-rejections lists them all`);
  }
}

/** A bar on a terminal, and a line every few seconds in a log. */
export function importProgress(
  totalBytes: number,
  rejections: RejectionReport,
): { onBatch: ImportOptions['onBatch']; complete(): void; stop(): void } {
  const format = '{bar} {percentage}% | {rows} rows | {duration_formatted}';
  const bar = new SingleBar(
    { format, noTTYOutput: true, notTTYSchedule: 5000, linewrap: true },
    Presets.shades_classic,
  );
  return {
    onBatch({ counts, bytesRead, rejections: rejected }) {
      rejections.add(rejected);
      yieldToRequests(counts.read);
      if (!bar.isActive) bar.start(totalBytes, bytesRead, { rows: counts.read });
      bar.update(bytesRead, { rows: counts.read });
    },
    // An archive's headers, and the files in it that no reader wants, are never counted as read.
    complete: () => bar.update(totalBytes),
    stop: () => bar.stop(),
  };
}
