import type { TextQuery } from '#shared/catalog/text-query.ts';
import { refang } from '#shared/indicators/defang.ts';
import { words } from '#shared/indicators/words.ts';
import { digest } from '../crypto/tokens.ts';
import type { Database } from './database.ts';
import { raw, type Sql, sql } from './sql.ts';

/**
 * Every engine is given the same plain ASCII terms. The prefix keeps MySQL from dropping short words
 * and stop words; other scripts and very long words are hashed, so no engine's own tokeniser has a say.
 */
function toTerms(text: string): string[] {
  return words(refang(text)).map((word) =>
    /^[a-z0-9]{1,60}$/.test(word) ? `ww${word}` : `hh${digest(word).slice(0, 16)}`,
  );
}

export const indexedText = (text: string): string => toTerms(text).join(' ');

/** A text matches when it has every wanted phrase and no unwanted one. */
export interface Phrases {
  wanted: string[][];
  unwanted: string[][];
}

/** Undefined when no word is wanted. A word with punctuation in it, such as go.id, is a phrase. */
export function phrasesOf(query: TextQuery): Phrases | undefined {
  const termsIn = (parts: string[]): string[][] => parts.map(toTerms).filter((terms) => terms.length > 0);
  const wanted = termsIn(query.wanted);
  return wanted.length === 0 ? undefined : { wanted, unwanted: termsIn(query.unwanted) };
}

/** A full-text index over texts that are stored elsewhere under the same ids. Change it only inside `writeCorpus`. */
export class TextIndex {
  readonly #database: Database;
  readonly #table: string;

  constructor(database: Database, table: string) {
    this.#database = database;
    this.#table = table;
  }

  async add(entries: { id: number; text: string }[]): Promise<void> {
    const rows = entries.map(({ id, text }) => [id, indexedText(text)]);
    await this.#database.insertNew(this.#table, ['rowid', 'terms'], rows);
    await this.#listForCopies(entries.map(({ id }) => id));
  }

  async remove(ids: number[]): Promise<void> {
    await this.#database.execute(sql`DELETE FROM ${raw(this.#table)} WHERE rowid IN (${ids})`);
    await this.#listForCopies(ids);
  }

  /** Selects the ids that match; undefined when no word is wanted. */
  matching(query: TextQuery): Sql | undefined {
    const phrases = phrasesOf(query);
    return phrases && this.having(phrases);
  }

  having({ wanted, unwanted }: Phrases): Sql {
    return this.#database.dialect.matchText(this.#table, wanted, unwanted);
  }

  /** In the writer's own transaction, so that OpenSearch misses nothing, even from a process that does not know of it. */
  async #listForCopies(ids: number[]): Promise<void> {
    if (ids.length === 0) return;
    const copies = await this.#database.select<{ name: string }>(
      sql`SELECT name FROM search_indexes WHERE text_table = ${this.#table}`,
    );
    const rows = copies.flatMap(({ name }) => ids.map((id) => [name, id]));
    await this.#database.insertNew('search_changes', ['index_name', 'row_id'], rows);
  }
}
