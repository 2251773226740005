import type { Indicator } from '#shared/indicators/indicator.ts';
import { entryOf } from '../index-keys.ts';
import type { KindDefinition } from '../record-kinds.ts';

/** An item of a news feed. Its texts have been masked. */
export interface Article {
  title: string;
  link?: string;
  /** The feed's own title. */
  publisher?: string;
  text: string;
  /** What it mentions, which is as often a victim or a vendor as an attacker. */
  indicators: Indicator[];
}

export const articleKind: KindDefinition<Article> = {
  keepsEarliestTime: true,
  index: ({ title, publisher, text, indicators }) => ({
    text: [title, publisher, text],
    entries: indicators.map(entryOf),
  }),
};
