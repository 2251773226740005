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

/** A full-text index over texts that are stored elsewhere under the same ids. */
export class TextIndex {
  readonly #database: Database;
  readonly #table: string;

  constructor(database: Database, table: string) {
    this.#database = database;
    this.#table = table;
  }

  async add(entries: { id: number; text: string }[]): Promise<void> {
    const rows = entries.map(({ id, text }) => [id, toTerms(text).join(' ')]);
    await this.#database.insertNew(this.#table, ['rowid', 'terms'], rows);
  }

  async remove(ids: number[]): Promise<void> {
    await this.#database.execute(sql`DELETE FROM ${raw(this.#table)} WHERE rowid IN (${ids})`);
  }

  /**
   * Selects the ids whose text has every wanted phrase and no unwanted one; undefined when no word is wanted.
   * A word with punctuation in it, such as go.id, is a phrase.
   */
  matching({ wanted, unwanted }: TextQuery): Sql | undefined {
    const phrasesOf = (parts: string[]): string[][] => parts.map(toTerms).filter((terms) => terms.length > 0);
    const phrases = phrasesOf(wanted);
    return phrases.length === 0
      ? undefined
      : this.#database.dialect.matchText(this.#table, phrases, phrasesOf(unwanted));
  }
}
