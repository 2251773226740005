import { MAX_LINE_LENGTH, parseLine } from '#core/ingest/credential-lines/parse-line.ts';
import { eachTextFile } from '#core/ingest/each-text-file.ts';
import type { Parsed, Source } from '#core/ingest/source.ts';
import type { Credential } from '#core/intel/credential.ts';
import { ExplainedError } from '#platform/errors.ts';
import { splitLines } from '#platform/files/lines.ts';

/** Further down, such a line is more likely a stray than the header of the whole file. */
const LAST_HEADER_LINE = 10;

async function* parse(text: AsyncIterable<string>): AsyncGenerator<Parsed<Credential>> {
  let position = 0;
  for await (const lines of splitLines(text, MAX_LINE_LENGTH)) {
    const parsed: Parsed<Credential> = { items: [], rejections: [] };
    for (const line of lines) {
      position++;
      const result = parseLine(line);
      if (result === 'other_columns' && position <= LAST_HEADER_LINE) {
        throw new ExplainedError(
          `the header on line ${position} has other columns than url, login and password, in that order`,
        );
      }
      if (typeof result === 'string') parsed.rejections.push({ position, reason: result });
      else if (result) parsed.items.push(result);
    }
    yield parsed;
  }
}

export const source: Source = {
  id: 'combo',
  title: 'Combo list',
  module: import.meta.url,
  yields: 'credential',
  settings: ['breach'],
  read: eachTextFile(parse),
};
