import type { KindDefinition } from '../record-kinds.ts';

export interface Article {
  id: string;
}

export const articleKind: KindDefinition<Article> = { index: () => ({ text: [], entries: [] }) };
