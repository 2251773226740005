import { getManyValues, isMany, none } from 'stream-chain/defs.js';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { ExplainedError, messageOf } from '../errors.ts';

const LIMITS = { maxDepth: 64, maxPackedLength: 2 ** 20 };
const MAX_TOKENS_PER_ITEM = 200_000;

async function* tokenise(text: AsyncIterable<string>): AsyncGenerator<Token[]> {
  const parse = jsonParser({ ...LIMITS, streamValues: false });
  const feed = (chunk: string | typeof none): Token[] => {
    try {
      const tokens = parse(chunk as string);
      return isMany(tokens) ? getManyValues(tokens) : [];
    } catch (error) {
      throw new ExplainedError(`the JSON is cut off or malformed (${messageOf(error)})`);
    }
  };
  for await (const chunk of text) yield feed(chunk);
  // `none` tells the parser that the text has ended.
  yield feed(none);
}

/**
 * Streams the items of a JSON array in groups: the whole document, or its top-level `property`.
 * Top-level strings that come before the array are put in `heading`.
 * A document without that array fails, so that an error body never reads as an empty feed.
 */
export async function* readJsonArray(
  text: AsyncIterable<string>,
  property?: string,
  heading = new Map<string, string>(),
): AsyncGenerator<unknown[]> {
  const item = new Assembler();
  let place = 'before' as 'before' | 'inside' | 'after';
  let depth = 0;
  let isArrayExpected = property === undefined;
  let key = '';
  let itemTokens = 0;

  for await (const tokens of tokenise(text)) {
    const items: unknown[] = [];
    for (const token of tokens) {
      if (place === 'before') {
        if (isArrayExpected && token.name === 'startArray') place = 'inside';
        else if (token.name === 'startObject' || token.name === 'startArray') depth++;
        else if (token.name === 'endObject' || token.name === 'endArray') depth--;
        else if (depth === 1 && token.name === 'keyValue') key = token.value;
        else if (depth === 1 && token.name === 'stringValue' && heading.size < 100) heading.set(key, token.value);
        isArrayExpected = depth === 1 && token.name === 'keyValue' && token.value === property;
      } else if (place === 'inside' && item.depth === 0 && token.name === 'endArray') {
        place = 'after';
      } else if (place === 'inside') {
        if (++itemTokens > MAX_TOKENS_PER_ITEM) throw new ExplainedError('one record in the JSON is far too large');
        item.consume(token);
        if (item.depth > 0) continue;
        items.push(item.current);
        itemTokens = 0;
      }
    }
    yield items;
  }
  if (place === 'before') {
    throw new ExplainedError(`expected ${property ? `a JSON object with a "${property}" list` : 'a JSON list'}`);
  }
}
