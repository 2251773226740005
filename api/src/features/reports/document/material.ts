import type { Organisation } from '#core/access/organisations.ts';
import type { Canvas } from '#platform/pdf/canvas.ts';
import type { Locale, MessageValues, Translate } from '#shared/catalog/locales.ts';
import type { Gathered } from '../figures/gather.ts';
import type { Listed } from '../figures/listed.ts';

/** All that a report prints. */
export interface Material extends Gathered {
  organisation: Pick<Organisation, 'name' | 'timeZone'>;
  issuedBy: string | null;
  createdAt: Date;
  overdue: Listed;
  found: Listed;
}

/** Where a section writes, and in which language. */
export interface Writer {
  canvas: Canvas;
  locale: Locale;
  t: Translate;
  /** A message under `reports.pdf`. */
  say(key: string, values?: MessageValues): string;
  number(value: number): string;
  date(value: Date): string;
  time(value: Date): string;
}
