import type { TextParser } from '#core/ingest/each-text-file.ts';
import { ExplainedError } from '#platform/errors.ts';

const MAX_CHARACTERS = 128 * 2 ** 20;

/** For a document whose parts refer to each other, or that is not a list. */
export async function readWholeJson(text: AsyncIterable<string>): Promise<unknown> {
  let whole = '';
  for await (const chunk of text) {
    whole += chunk;
    if (whole.length > MAX_CHARACTERS) throw new ExplainedError('the JSON is larger than 128 MB');
  }
  try {
    return JSON.parse(whole);
  } catch {
    // The parser's own message quotes the text.
    throw new ExplainedError('the JSON is cut off or malformed');
  }
}

/** For a publisher that offers both. The content tells which it is. */
export function jsonOrCsv(json: TextParser, csv: TextParser): TextParser {
  return async function* (text, options) {
    const chunks = text[Symbol.asyncIterator]();
    let start = '';
    while (start.trim() === '') {
      const next = await chunks.next();
      if (next.done) throw new ExplainedError('the file is empty');
      start = next.value;
    }
    async function* whole(): AsyncGenerator<string> {
      yield start;
      yield* { [Symbol.asyncIterator]: () => chunks };
    }
    yield* (/^\s*[[{]/.test(start) ? json : csv)(whole(), options);
  };
}
